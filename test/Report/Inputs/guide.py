"""Prints a part of the CI guide in a form that can be run.

usage: guide.py GUIDE start|github|gitlab|pre-commit
"""

import importlib
import re
import sys
from pathlib import Path


def block(guide: str, heading: str) -> str:
    """The first block of code after a heading."""
    found = re.search(rf"^#+ {heading}$.*?^```\w*\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    assert found, heading
    return found[1]


def main(path: str, part: str) -> None:
    guide = Path(path).read_text()
    load = importlib.import_module("yaml").safe_load
    if part == "start":
        print(block(guide, "Running memspace in CI"))
    elif part == "github":
        steps = load(block(guide, "GitHub Actions"))["jobs"]["audit"]["steps"]
        print(*(step["run"] for step in steps if "run" in step), sep="\n")
        uploads = [step.get("with", {}).get("sarif_file") for step in steps]
        print(*(f"test -s {name}" for name in uploads if name), sep="\n")
    elif part == "gitlab":
        job = load(block(guide, "GitLab"))["memspace"]
        print(*job["script"], sep="\n")
        kept = [*job["artifacts"]["paths"], job["artifacts"]["reports"]["codequality"]]
        print(*(f"test -s {name}" for name in kept), sep="\n")
    else:
        print(block(guide, part))


if __name__ == "__main__":
    main(*sys.argv[1:])
