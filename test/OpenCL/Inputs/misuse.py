"""Checks that each misuse in a file fails to compile for its stated reason, and its twin compiles.

Usage: misuse.py FILE SCRATCH_DIR COMPILER [FLAG...]

A case is three comment lines: WRONG, RIGHT and ERROR. Each wrong form is compiled alone, against a
precompiled header made of everything before the cases.
"""

import re
import subprocess
import sys
from pathlib import Path

MAX_LINES = 10

source, scratch, *compiler = sys.argv[1:]
Path(scratch).mkdir(parents=True, exist_ok=True)
header = Path(scratch, "prelude.hpp")
text = Path(source).read_text()
header.write_text(text[: text.index("// CASES")])
subprocess.run([*compiler, "-x", "c++-header", header, "-o", f"{header}.gch"], check=True)


def compile_statements(statements: list[str]) -> subprocess.CompletedProcess[str]:
    unit = Path(scratch, "case.cpp")
    unit.write_text("void test() {\n" + "".join(f"{{ {s}; }}\n" for s in statements) + "}\n")
    command = [*compiler, "-fsyntax-only", "-include", str(header), str(unit)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


cases = re.findall(r"^// WRONG: (.+)\n// RIGHT: (.+)\n// ERROR: (.+)$", text, re.MULTILINE)
if not cases or len(cases) != text.count("// WRONG:"):
    sys.exit("malformed cases")

twins = compile_statements([right for _, right, _ in cases])
failures = [f"a correct twin does not compile:\n{twins.stderr}"] if twins.returncode else []
for wrong, _, reason in cases:
    result = compile_statements([wrong])
    # The reason must come early, where a reader will see it.
    lines = [line for line in result.stderr.splitlines() if " from " not in line[:22]]
    if result.returncode == 0:
        failures.append(f"compiles: {wrong}")
    elif not re.search(reason, "\n".join(lines[:MAX_LINES])):
        failures.append(f"{wrong}\ndoes not say '{reason}' at once:\n{result.stderr}")
if failures:
    sys.exit("\n\n".join(failures))
