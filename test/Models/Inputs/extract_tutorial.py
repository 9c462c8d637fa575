"""Writes each example of a page whose first line names a file to that file."""

import re
import sys
from pathlib import Path

page, folder = map(Path, sys.argv[1:])
folder.mkdir(parents=True)
for code, name in re.findall(r"^```\w+\n((?://|#) (\S+)\n.*?)^```", page.read_text(), re.M | re.S):
    (folder / name).write_text(code.replace("// finding:", "// expect:"))
