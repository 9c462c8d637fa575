"""Writes random programs of streams and events, and marks the races that brute force finds.

The oracle shares nothing with the analyser: it builds the whole graph of what happens before
what, and searches it. Each program ends at its first race, so it has one finding or none.
"""

import argparse
import random
from dataclasses import dataclass, field
from pathlib import Path

LEGACY, PER_THREAD = "0", "cudaStreamPerThread"
SLICE = 64  # Floats.
PRELUDE = f"""#include <cuda_runtime.h>
__global__ void put(float *x) {{ x[threadIdx.x] = 1; }}
__global__ void putAt(float *x, int first) {{ x[first + threadIdx.x] = 1; }}
__global__ void get(float *x) {{ float v = x[threadIdx.x]; if (v < 0) __trap(); }}
__global__ void add(float *x) {{ atomicAdd(x + threadIdx.x, 1.f); }}
constexpr size_t Bytes = {SLICE} * sizeof(float);
"""


@dataclass(frozen=True)
class Use:
    node: int
    block: int
    parts: frozenset[int]
    how: str  # "read", "write" or "atomic".

    def conflicts(self, other: "Use") -> bool:
        return (
            self.block == other.block
            and bool(self.parts & other.parts)
            and (self.how != other.how or self.how == "write")
        )


@dataclass
class Timeline:
    """A node for each call, with an edge to each node that must have ended before it starts."""

    blocking: set[str]
    edges: list[set[int]] = field(default_factory=list)
    last: dict[str, int] = field(default_factory=dict)  # Of each stream and event.
    awaited: set[int] = field(default_factory=set)
    uses: list[Use] = field(default_factory=list)

    def ends_of(self, names: set[str]) -> set[int]:
        return {node for name, node in self.last.items() if name in names}

    def queue(self, stream: str, event: str = "") -> int:
        follows = {stream, event}
        if stream == LEGACY:
            follows |= self.blocking
        elif stream in self.blocking:
            follows.add(LEGACY)
        self.edges.append(self.ends_of(follows) | self.awaited)
        self.last[stream] = len(self.edges) - 1
        return self.last[stream]

    def before(self, node: int) -> set[int]:
        found: set[int] = set()
        pending = [node]
        while pending:
            new = self.edges[pending.pop()] - found
            found |= new
            pending += new
        return found

    def races(self, use: Use) -> bool:
        earlier = self.before(use.node)
        found = any(use.conflicts(other) and other.node not in earlier for other in self.uses)
        self.uses.append(use)
        return found


def use_memory(rng: random.Random, timeline: Timeline, stream: str) -> tuple[str, bool]:
    block, part = rng.randrange(3), rng.randrange(2)
    start, launch = f"d{block} + {part * SLICE}", f"<<<1, {SLICE}, 0, {stream}>>>"
    code, parts, how = rng.choice(
        [
            (f"put{launch}({start});", {part}, "write"),
            (f"putAt{launch}(d{block}, {part * SLICE});", {part}, "write"),
            (f"get{launch}({start});", {part}, "read"),
            (f"get{launch}({start});", {part}, "read"),
            (f"add{launch}({start});", {part}, "atomic"),
            (f"cudaMemsetAsync({start}, 0, Bytes, {stream});", {part}, "write"),
            (f"cudaMemsetAsync(d{block}, 0, 2 * Bytes, {stream});", {0, 1}, "write"),
        ]
    )
    return code, timeline.races(Use(timeline.queue(stream), block, frozenset(parts), how))


def order(rng: random.Random, timeline: Timeline, streams: list[str]) -> str:
    stream, event, choice = rng.choice(streams), f"e{rng.randrange(3)}", rng.random()
    if choice < 0.4:
        timeline.last[event] = timeline.queue(stream)
        return f"cudaEventRecord({event}, {stream});"
    if choice < 0.8:
        timeline.queue(stream, event)
        return f"cudaStreamWaitEvent({stream}, {event}, 0);"
    if choice < 0.88:
        timeline.awaited.add(timeline.queue(stream))
        return f"cudaStreamSynchronize({stream});"
    if choice < 0.97:
        timeline.awaited |= timeline.ends_of({event})
        return f"cudaEventSynchronize({event});"
    timeline.awaited |= set(range(len(timeline.edges)))
    return "cudaDeviceSynchronize();"


def program(rng: random.Random, name: str) -> tuple[str, bool]:
    flags = {f"s{n}": rng.randrange(2) for n in range(3)}
    streams = rng.sample([LEGACY, PER_THREAD, *flags], rng.randint(2, 4))
    timeline = Timeline({PER_THREAD} | {stream for stream, flag in flags.items() if not flag})
    lines = [f"cudaStream_t {s}; cudaStreamCreateWithFlags(&{s}, {f});" for s, f in flags.items()]
    lines += [f"cudaEvent_t e{n}; cudaEventCreate(&e{n});" for n in range(3)]
    lines += [f"float *d{n}; cudaMalloc(&d{n}, 2 * Bytes);" for n in range(3)]
    has_race = False
    for _ in range(rng.randint(10, 50)):
        if rng.random() < 0.65:
            lines.append(order(rng, timeline, streams))
            continue
        code, has_race = use_memory(rng, timeline, rng.choice(streams))
        lines.append(code + (" // expect: memspace-stream-race" if has_race else ""))
        if has_race:
            break
    lines += [f"cudaFree(d{n});" for n in range(3)]
    return f"void {name}() {{\n" + "".join(f"  {line}\n" for line in lines) + "}\n", has_race


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=300)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    programs = [program(rng, f"program{number}") for number in range(args.count)]
    args.output.write_text(PRELUDE + "\n".join(text for text, _ in programs))
    racy = sum(has_race for _, has_race in programs)
    print(f"{racy} with a race, {args.count - racy} without")


if __name__ == "__main__":
    main()
