#!/usr/bin/env python3
"""Scores memspace on a folder of cases.

Each case has bug/, whose faults are marked `// expect: CHECK`, and fixed/, which must be clean.
"""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from findings import Score, find_command, score, sources_in


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--memspace", help="the command to score")
    parser.add_argument("--cuda-path", help="as for `memspace audit`")
    parser.add_argument("--without", help="leave out the programs that include such a header")
    parser.add_argument("--min-recall", type=float, default=1.0)
    parser.add_argument("--max-false-alarms", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    memspace = find_command(args.memspace)
    programs = sorted([*args.cases.glob("*/bug"), *args.cases.glob("*/fixed")])
    if args.without:
        line = f"#include <{args.without}"
        programs = [p for p in programs if not any(line in f.read_text() for f in sources_in(p))]
    if not programs:
        parser.error(f"{args.cases} holds no */bug or */fixed")

    options = [f"--cuda-path={args.cuda_path}"] if args.cuda_path else []
    total = Score()
    with ThreadPoolExecutor(args.jobs) as pool:
        for result in pool.map(lambda program: score(memspace, program, options), programs):
            total.add(result)
    print(total.report())
    return int(
        bool(total.gaps)
        or total.found < args.min_recall * total.marks
        or len(total.false_alarms) > args.max_false_alarms
    )


if __name__ == "__main__":
    sys.exit(main())
