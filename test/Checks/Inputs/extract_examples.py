"""Writes each C++ or CUDA example of the manual's pages to a file, for verify.py to audit.

A line that ends in `// finding: CHECK` becomes a mark. A check's page must have every section,
an example with a finding of that check, and a fix with none.
"""

import re
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(cuda|cpp)\n(.*?)^```", re.M | re.S)
SECTIONS = ("What it finds", "At run time", "Example", "Fix", "What it cannot see")


def check_page(page: Path) -> None:
    text = page.read_text()
    for section in SECTIONS:
        if f"\n## {section}\n" not in text:
            sys.exit(f"{page} has no section '{section}'")
    example, fix = (code for _, code in BLOCK.findall(text))
    if f"// finding: memspace-{page.stem}\n" not in example or "// finding:" in fix:
        sys.exit(f"{page} must show the finding in its example, and none in its fix")


def main() -> None:
    root, output = map(Path, sys.argv[1:])
    (registry,) = root.glob("lib/*/Checks.def")
    names = re.findall(r'^MEMSPACE_CHECK\(\w+, "([a-z-]+)"', registry.read_text(), re.M)
    pages = sorted(root.glob("docs/checks/[a-z]*.md"))
    if {page.stem for page in pages} != set(names):
        sys.exit(f"docs/checks and {registry} do not list the same checks")
    for page in pages:
        check_page(page)
    for page in [*pages, root / "docs/reference/own-allocators.md"]:
        for number, (language, code) in enumerate(BLOCK.findall(page.read_text())):
            suffix = "cu" if language == "cuda" else "cpp"
            folder = output / page.stem / ("fixed" if number else "bug")
            folder.mkdir(parents=True)
            (folder / f"example.{suffix}").write_text(code.replace("// finding:", "// expect:"))
    (output / "raw-pointer/.clang-tidy").write_text("Checks: memspace-*,memspace-raw-pointer\n")


if __name__ == "__main__":
    main()
