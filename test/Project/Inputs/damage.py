"""Damages every entry of a cache, taking turns among the ways in which that happens."""

import sys
from pathlib import Path

entries = sorted(Path(sys.argv[1]).glob("*.memspace"))
contents = [entry.read_bytes() for entry in entries]
for index, (entry, data) in enumerate(zip(entries, contents, strict=True)):
    middle = len(data) // 2
    flipped = data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]
    ways = [b"", data[:middle], flipped, contents[index - 1], bytes(len(data))]
    entry.write_bytes(ways[index % len(ways)])
    entry.with_name(f"{entry.stem}-1.memspace-part").write_bytes(data[:middle])
