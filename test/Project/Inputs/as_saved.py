"""Writes one faulty program into a folder for each way in which people save sources."""

import sys
from pathlib import Path

HEADER = b"#pragma once\n#include <cuda_runtime.h>\n#define ALLOCATE cudaMallocHost\n"
SOURCE = b"""#include "inc/Memory.h"
int main() {
  void *p; // COMMENT
  ALLOCATE(&p, 4);
  cudaFree(p);
}
"""
# The second byte of the last character is a backslash, which would hide the allocation.
GBK = "\u5185\u5b58\u8846".encode("gbk")
assert GBK.endswith(b"\\")


def write(folder: Path, source: bytes, header: bytes = HEADER) -> None:
    (folder / "inc").mkdir(parents=True)
    (folder / "inc/Memory.h").write_bytes(header)
    (folder / "main.cpp").write_bytes(source)


def main(root: Path) -> None:
    bom = b"\xef\xbb\xbf"
    same = root / "same"
    write(same / "plain", SOURCE)
    write(same / "crlf", SOURCE.replace(b"\n", b"\r\n") + b"\x1a", HEADER.replace(b"\n", b"\r\n"))
    write(same / "cr", SOURCE.replace(b"\n", b"\r"))
    write(same / "bom", bom + SOURCE, bom + HEADER)
    write(same / "latin-1", SOURCE.replace(b"COMMENT", "m\u00e9moire".encode("latin-1")))
    write(same / "gbk", SOURCE.replace(b"COMMENT", GBK))
    write(same / "tabs", SOURCE.replace(b"  ", b"\t\t"))
    write(same / "caf\u00e9 100% (copy)", SOURCE)
    write(same / "case", SOURCE.replace(b"inc/Memory.h", b"INC/memory.H"))
    write(same / "backslash", SOURCE.replace(b"inc/Memory.h", b"..\\backslash\\inc\\memory.h"))
    write(same / "angled", SOURCE.replace(b'"inc/Memory.h"', b"<Inc\\Memory.h>"))
    write(same / "system", SOURCE, HEADER + b"#include <Math.h>\n#include <sys\\types.h>\n")

    write(same / "links", SOURCE)
    (same / "links/again.cpp").symlink_to("main.cpp")
    (same / "links/loop").symlink_to("..")
    write(root / "elsewhere", SOURCE)
    (same / "linked-folder").symlink_to(root / "elsewhere")

    write(root / "wide/header", SOURCE, HEADER.decode().encode("utf-16"))
    write(root / "wide/marked", SOURCE.decode().encode("utf-16"))
    write(root / "wide/unmarked", SOURCE.decode().encode("utf-16-be"))


main(Path(sys.argv[1]))
