#!/usr/bin/env python3
"""Requires that a file or folder gives exactly the findings that are marked `// expect: CHECK`."""

import argparse
import sys
from pathlib import Path

from findings import find_command, score


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memspace", help="the command to test")
    parser.add_argument("path", type=Path)
    parser.add_argument("options", nargs=argparse.REMAINDER, help="passed on to memspace audit")
    args = parser.parse_args()
    result = score(find_command(args.memspace), args.path, args.options)
    print(result.report())
    return int(not result.is_perfect)


if __name__ == "__main__":
    sys.exit(main())
