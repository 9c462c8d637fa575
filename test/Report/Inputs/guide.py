"""Prints the first block of code after a heading of a page.

usage: guide.py PAGE HEADING
"""

import re
import sys
from pathlib import Path

if __name__ == "__main__":
    page, heading = sys.argv[1:]
    print(re.findall(rf"(?ms)^#+ {heading}$.*?^```\w*\n(.*?)^```", Path(page).read_text())[0])
