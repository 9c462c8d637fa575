#!/usr/bin/env python3
"""Measures how the CPU time of an audit grows with the entry points of one generated library.

The library also has one wrong release. The benchmark fails if that is not the only finding.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

from findings import find_command
from timing import measure

SHARED = """
struct Context { float *table; int size; };
__global__ void step(float *to, const float *from) { to[threadIdx.x] += from[threadIdx.x]; }
static float *obtain(int n) { float *p; cudaMalloc(&p, n * sizeof(float)); return p; }
static void *staging;
void prepare() { cudaMallocHost(&staging, 64); }
"""

ENTRY = """
void entry_{0}(Context *context, float *host, int n, int mode) {{
  float *a = obtain(n + {0}), *b = obtain(n + {0});
  cudaMemcpy(a, host, n * sizeof(float), cudaMemcpyHostToDevice);
  for (int turn = 0; turn < context->size; ++turn)
    for (int part = 0; part < 4; ++part) {{
      if (mode & (1 << part)) step<<<1, n>>>(a, b);
      if (host[part] > {0}) step<<<1, n>>>(b, context->table);
    }}
  cudaMemcpy(host, b, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(a);
  cudaFree(b);
}}
"""

FAULT = "void finish(int mode) { if (mode == 3) cudaFree(staging); }\n"


def audit(memspace: str, entries: int, jobs: int) -> float:
    with tempfile.TemporaryDirectory() as work:
        source, report = Path(work) / "library.cu", Path(work) / "report.json"
        source.write_text(SHARED + "".join(ENTRY.format(n) for n in range(entries)) + FAULT)
        options = ["--no-cache", "--cuda-path=none", f"-j{jobs}", "--format=json"]
        start = time.monotonic()
        usage = measure([memspace, "audit", *options, "-o", report, source])
        cores = usage.seconds / (time.monotonic() - start)
        result = json.loads(report.read_text())
    found = [finding["check"] for finding in result["findings"]]
    if found != ["memspace-mismatched-free"] or result["gaps"]:
        raise SystemExit(f"{entries} entries: found {found}, with {len(result['gaps'])} gaps")
    print(f"{entries} entries: {usage.seconds:.2f} s on {cores:.1f} cores; the fault is found")
    return usage.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=150, help="of the smaller library")
    parser.add_argument("--jobs", type=int, default=0)
    parser.add_argument("--memspace")
    options = parser.parse_args()
    memspace = find_command(options.memspace)
    few, many = (audit(memspace, options.entries * n, options.jobs) for n in (1, 10))
    print(f"ten times the entries: {many / few:.1f} times as long")


if __name__ == "__main__":
    main()
