#!/usr/bin/env python3
"""Requires that a file or folder gives exactly the findings that are marked `// expect: CHECK`.

Usage: verify.py PATH [OPTIONS OF memspace audit]
"""

import sys
from pathlib import Path

from findings import find_command, score


def main() -> int:
    if len(sys.argv) < 2 or not Path(sys.argv[1]).exists():
        sys.exit(__doc__)
    result = score(find_command(None), Path(sys.argv[1]), sys.argv[2:])
    print(result.report())
    return int(not result.is_perfect)


if __name__ == "__main__":
    sys.exit(main())
