#!/usr/bin/env python3
"""Requires that a file or folder gives exactly the findings that are marked `// expect: CHECK`.

Usage: verify.py [--cuda-path=DIR] PATH [OPTIONS OF memspace audit]
"""

import sys
from pathlib import Path

from findings import find_command, score


def main() -> int:
    arguments = sys.argv[1:]
    if len(arguments) > 1 and arguments[0].startswith("--cuda-path="):
        arguments[:2] = arguments[1], arguments[0]
    if not arguments or not Path(arguments[0]).exists():
        sys.exit(__doc__)
    result = score(find_command(None), Path(arguments[0]), arguments[1:])
    print(result.report())
    return int(not result.is_perfect)


if __name__ == "__main__":
    sys.exit(main())
