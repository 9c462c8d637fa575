"""Follows a guide: runs its `sh` blocks, applies its `diff` blocks, and checks its `text` blocks.

Usage: follow_guide.py GUIDE

Each line of a `text` block must have been printed by the block before it. `…` stands for any text.
"""

import re
import subprocess
import sys
from pathlib import Path

MARK = "--- next block ---"

blocks = re.findall(r"^```(\w+)\n(.*?)^```$", Path(sys.argv[1]).read_text("utf-8"), re.M | re.S)
script = []
expected: list[list[str]] = []
for language, body in blocks:
    if language == "text":
        expected[-1] = body.splitlines()
    elif language in ("sh", "diff"):
        script += [body if language == "sh" else f"git apply <<'END' || exit\n{body}END"]
        script += [f"echo '{MARK}'"]
        expected.append([])

printed = subprocess.check_output(
    ["bash", "-c", "\n".join(script)], stderr=subprocess.STDOUT, encoding="utf-8"
)
for lines, output in zip(expected, printed.split(MARK)[:-1], strict=True):
    for line in lines:
        if not re.search("^" + ".*".join(map(re.escape, line.split("…"))) + "$", output, re.M):
            sys.exit(f"the guide shows\n{line}\nbut the output was{output}")
print(f"checked {sum(map(len, expected))} lines")
