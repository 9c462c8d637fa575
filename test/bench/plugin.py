#!/usr/bin/env python3
"""Measures clang-tidy's CPU time with the plugin against its time with one trivial check.

The two runs of each file follow each other, and take turns in going first.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from findings import find_command
from timing import commands, measure, sample, select

TRIVIAL = ["--config={Checks: '-*,llvm-namespace-comment'}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", metavar="GLOB", help="check these paths in FOLDER")
    parser.add_argument("--sample", type=int, default=0, help="files to check (default: all)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--memspace")
    options = parser.parse_args()
    memspace = find_command(options.memspace)
    library = Path(memspace).resolve().parents[1] / "lib/libmemspace-tidy.so"
    plugin = [f"--load={library}", "--config={Checks: '-*,memspace-*'}"]

    with tempfile.TemporaryDirectory() as work:
        units = commands(memspace, select(options.folder, options.only), Path(work))
        tidy = units[0].tool("clang-tidy")
        # clang-tidy goes on without a plugin that it cannot load, which would look very fast.
        listed = subprocess.run([tidy, *plugin, "--list-checks"], capture_output=True, check=False)
        if b"memspace-mismatched-free" not in listed.stdout:
            raise SystemExit(f"{library} does not load into {tidy}")

        pairs: list[tuple[float, float, str]] = []
        for turn, unit in enumerate(sample(units, options.sample, options.seed)):
            step = -1 if turn % 2 else 1
            usages = [
                measure([tidy, *checks, f"-p={unit.database}", unit.file])
                for checks in [plugin, TRIVIAL][::step]
            ][::step]
            if usages[0].status < 0:
                raise SystemExit(f"clang-tidy crashed on {unit.file}")
            pairs.append((usages[0].seconds, usages[1].seconds, unit.file))

    loaded, trivial = sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)
    print(f"files: {len(pairs)} of {len(units)}")
    print(f"with the plugin / one trivial check: {loaded / trivial:.3f}", end=" ")
    print(f"({loaded:.1f} s and {trivial:.1f} s)")
    extra, file = max((pair[0] - pair[1], pair[2]) for pair in pairs)
    print(f"most time added: {extra:.2f} s, for {file}")


if __name__ == "__main__":
    main()
