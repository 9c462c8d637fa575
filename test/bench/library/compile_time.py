#!/usr/bin/env python3
"""Compares the CPU time that nvcc takes on a minimal program with and without the library."""

import argparse
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("include", nargs="?", type=Path, default=HERE.parents[2] / "include")
    parser.add_argument("--nvcc", default="nvcc")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--flags", default="-std=c++17", help="for both programs")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        command = [options.nvcc, *options.flags.split(), f"-I{options.include}"]
        command += ["-o", f"{scratch}/minimal.o", "-c"]
        # The two take turns, so that a change in the machine's load meets both.
        rounds = [
            [cpu_seconds([*command, f"{HERE}/minimal_{kind}.cu"]) for kind in ("raw", "typed")]
            for _ in range(options.rounds)
        ]
    ratios = sorted(typed / raw for raw, typed in rounds)
    print(f"raw   {statistics.median(raw for raw, _ in rounds):.2f} s")
    print(f"typed {statistics.median(typed for _, typed in rounds):.2f} s")
    print(f"ratio {statistics.median(ratios):.2f} (from {ratios[0]:.2f} to {ratios[-1]:.2f})")


if __name__ == "__main__":
    main()
