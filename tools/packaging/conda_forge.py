"""Installs packages from conda-forge in a folder, on a machine that has no conda.

usage: conda_forge.py PREFIX SPEC...
"""

import asyncio
import importlib
import sys
from pathlib import Path


def install(prefix: Path, specs: list[str]) -> None:
    stamp = prefix / "installed"
    if stamp.exists() and stamp.read_text().splitlines() == specs:
        return
    print(f"installing {' '.join(specs)} in {prefix}", file=sys.stderr)
    rattler = importlib.import_module("rattler")

    async def solve_and_install() -> None:
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], specs, virtual_packages=system)
        await rattler.install(records, prefix, show_progress=False)

    asyncio.run(solve_and_install())
    stamp.write_text("\n".join(specs))


if __name__ == "__main__":
    install(Path(sys.argv[1]).resolve(), sys.argv[2:])
