"""Checks that each part of lib/ includes only what its USES list reaches.

Usage: check_layering.py ROOT

The parts share one include folder, so the compiler would let any header through.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

MAY_USE_CLANG = (
    "Audit",
    "Census",
    "Config",
    "Frontend",
    "Migrate",
    "Parse",
    "Rewrite",
    "StandIns",
    "Tidy",
    "Workspace",
)
INCLUDE = re.compile(r'\s*#\s*include\s*["<](?:\.\./)?([\w-]+)/')

Uses = dict[str, set[str]]


def read_uses(lib: Path) -> Uses:
    uses: Uses = {}
    for script in lib.glob("*/CMakeLists.txt"):
        text = re.sub(r"#.*", "", script.read_text())
        for name, arguments in re.findall(r"memspace_add_part\(\s*(\w+)([^)]*)\)", text):
            uses[name] = set(arguments.partition("USES")[2].partition("SOURCES")[0].split())
    return uses


def reached_from(part: str, uses: Uses) -> set[str]:
    """A part passes on the parts that it uses, but not Clang."""
    reached: set[str] = set()
    pending = list(uses[part])
    while pending:
        used = pending.pop()
        if used not in reached:
            reached.add(used)
            pending += uses.get(used, set()) - {"Clang"}
    return reached


def included_parts(folder: Path, parts: set[str]) -> Iterator[tuple[str, str]]:
    """Yields the place and the part, or Clang, of each include below the folder."""
    for path in sorted(folder.rglob("*")):
        if path.suffix not in (".h", ".cpp", ".def", ".inc"):
            continue
        for number, line in enumerate(path.read_text().splitlines(), 1):
            match = INCLUDE.match(line)
            if match and match[1] in ("clang", "clang-tidy"):
                yield f"{path}:{number}", "Clang"
            elif match and match[1] in parts:
                yield f"{path}:{number}", match[1]


def find_faults(root: Path) -> Iterator[str]:
    lib = root / "lib"
    uses = read_uses(lib)
    parts = {folder.name for folder in lib.iterdir() if folder.is_dir()}
    for part in sorted(uses):
        script = lib / part / "CMakeLists.txt"
        reached = reached_from(part, uses)
        if part in reached:
            yield f"{script}: {part} uses itself through other parts"
        if "Clang" in reached and part not in MAY_USE_CLANG:
            yield f"{script}: only {', '.join(MAY_USE_CLANG)} may use Clang"
        for place, used in included_parts(lib / part, parts):
            if used != part and used not in reached:
                yield f"{place}: {part} includes {used}, which is not in its USES"
    for place, used in included_parts(root / "tools", parts):
        if used == "Clang":
            yield f"{place}: tools reach Clang only through the parts of lib/"


if __name__ == "__main__":
    faults = list(find_faults(Path(sys.argv[1])))
    for fault in faults:
        print(fault)
    sys.exit(1 if faults else 0)
