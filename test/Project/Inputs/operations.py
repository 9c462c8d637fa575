"""Requires that an audit's operations and gaps are exactly those that the sources mark.

Usage: operations.py REPORT.json FOLDER

`// operation: STATE "TEXT"` marks an operation, and `// gap: CAUSE "TEXT"` a gap, whether or not it
is an operation. TEXT is a part of the reason, and may be left out.
"""

import json
import re
import sys
from pathlib import Path

MARK = re.compile(r'// (?:operation|gap): ([a-z-]+)(?: "([^"]*)")?')


def main() -> int:
    report = json.loads(Path(sys.argv[1]).read_text())
    found = [
        (Path(entry["file"]).resolve(), entry["line"], entry[key], entry.get("reason") or "")
        for entries, key in ((report["operations"], "state"), (report["gaps"], "cause"))
        for entry in entries
        if entry[key] != "not-analysed"
    ]
    problems = []
    for source in sorted(path for path in Path(sys.argv[2]).resolve().rglob("*") if path.is_file()):
        for number, line in enumerate(source.read_text().split("\n"), 1):
            for kind, text in MARK.findall(line):
                fits = [e for e in found if e[:3] == (source, number, kind) and text in e[3]]
                if fits:
                    found.remove(fits[0])
                else:
                    problems.append(f"missing: {source.name}:{number}: {kind} {text}")
    problems += [f"unmarked: {path.name}:{line}: {kind} {why}" for path, line, kind, why in found]
    print("\n".join(problems))
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
