"""Prints each relative link of the manual that leads nowhere, and each page that none leads to.

usage: check_links.py ROOT
"""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

START = Path("README.md")


def blank(pattern: str, text: str) -> str:
    """Removes what matches, and keeps the lines' numbers."""
    return re.sub(pattern, lambda found: "\n" * found[0].count("\n"), text, flags=re.M | re.S)


def prose(page: Path) -> str:
    return blank(r"^ *```.*?^ *```", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    names = Counter(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings)
    return {f"{name}-{n}" if n else name for name, count in names.items() for n in range(count)}


def links(page: Path) -> Iterator[tuple[int, Path, str]]:
    """The line, target and anchor of each relative link."""
    text = blank(r"`[^`]*`", prose(page))
    for found in re.finditer(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
        target = Path(os.path.normpath(page.parent / found[1])) if found[1] else page
        yield text.count("\n", 0, found.start()) + 1, target, found[2]


def faults() -> Iterator[str]:
    pages = [START]
    for page in pages:
        for line, target, anchor in links(page):
            if not target.exists():
                yield f"{page}:{line}: there is no {target}"
                continue
            # A folder is shown with its README.
            shown = target / START if target.is_dir() else target
            is_page = shown.suffix == ".md" and shown.exists()
            if anchor and not (is_page and anchor in anchors(shown)):
                yield f"{page}:{line}: {target} has no heading #{anchor}"
            if is_page and shown not in pages:
                pages.append(shown)
    for page in sorted(set(Path("docs").rglob("*.md")) - set(pages)):
        yield f"{page}: no link from {START} leads here"


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    found = list(faults())
    print(*found, sep="\n")
    sys.exit(bool(found))
