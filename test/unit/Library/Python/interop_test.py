"""Builds the manual's extension, and tests it against PyTorch and CuPy on a GPU.

Usage: interop_test.py BUILD_DIR. The exit status is 77 where those or a GPU are missing.
"""

import gc
import importlib
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[3]
SLOW_CYCLES = 400_000_000

try:
    torch: Any = importlib.import_module("torch")
    cupy: Any = importlib.import_module("cupy")
    numpy: Any = importlib.import_module("numpy")
    builder: Any = importlib.import_module("torch.utils.cpp_extension")
except ImportError:
    sys.exit(77)
if not torch.cuda.is_available():
    sys.exit(77)


def build(name: str, *sources: Path) -> Any:
    folder = Path(sys.argv[1], name)
    folder.mkdir(parents=True, exist_ok=True)
    return builder.load(
        name,
        [str(source) for source in sources],
        extra_include_paths=[str(ROOT / "include")],
        build_directory=str(folder),
        with_cuda=True,
    )


with ThreadPoolExecutor() as pool:
    EXAMPLE = ROOT / "docs/library/extension"
    building = pool.submit(build, "probe", HERE / "probe.cpp")
    example = build("example", EXAMPLE / "extension.cpp", EXAMPLE / "kernels.cu")
    probe = building.result()


class OldProducer:
    """An array from before DLPack 1.0, or a consumer's view of ours as one."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __dlpack__(self, stream: int | None = None) -> Any:
        return self.array.__dlpack__(stream=stream)

    def __dlpack_device__(self) -> Any:
        return self.array.__dlpack_device__()


class Example(unittest.TestCase):
    def test_tensors_of_any_shape(self) -> None:
        whole = torch.randn(4, 1000, device="cuda")
        for x in (whole, whole[1:3], whole[0, 0], whole[:0]):
            self.assertTrue(torch.equal(example.scaled(x, 2), 2 * x))
            self.assertTrue(torch.equal(example.scaled_into_buffer(x, 2), 2 * x))
            self.assertTrue(torch.equal(torch.from_dlpack(example.scaled_array(x, 2)), 2 * x))

    def test_from_one_library_to_the_other(self) -> None:
        x = cupy.arange(6, dtype=cupy.float32).reshape(2, 3)
        y = torch.from_dlpack(example.scaled_array(x, 2))
        z = cupy.from_dlpack(example.scaled_array(y, 2))
        self.assertEqual(z.tolist(), [[0, 4, 8], [12, 16, 20]])

    def test_a_wrong_tensor_is_refused(self) -> None:
        good = torch.ones(2, 3, device="cuda")
        for x, reason in (
            (good.cpu(), "not on a CUDA device"),
            (good.double(), "holds (Double, not Float|float64, not float32)"),
            (good.t(), "not contiguous"),
            (good[:1].expand(2, 3), "not contiguous"),
        ):
            for function in (example.scaled, example.scaled_array):
                self.assertRaisesRegex(RuntimeError, reason, function, x, 2)
        self.assertRaisesRegex(RuntimeError, "not contiguous", example.scaled, good.to_sparse(), 2)
        self.assertRaisesRegex(RuntimeError, "__dlpack", example.scaled_array, [1.0], 2)
        self.assertRaisesRegex(RuntimeError, "grad", example.scaled_array, good.requires_grad_(), 2)


class Streams(unittest.TestCase):
    def test_we_follow_a_slow_producer(self) -> None:
        x = torch.zeros(4, device="cuda")
        # Loading a kernel for the first time would wait for the device.
        example.scaled(x.fill_(0), 1)
        for read in (probe.read_floats, lambda tensor: example.scaled(tensor, 1).tolist()):
            x.zero_()
            torch.cuda.synchronize()
            with torch.cuda.stream(torch.cuda.Stream()):
                torch.cuda._sleep(SLOW_CYCLES)
                x.fill_(3)
                self.assertEqual(read(x), [3] * 4)

    def test_we_follow_a_slow_cupy_stream(self) -> None:
        x = cupy.ones(4, dtype=cupy.float32)
        x += 1
        cupy.cuda.Device().synchronize()
        with cupy.cuda.Stream(non_blocking=True) as stream:
            with torch.cuda.stream(torch.cuda.ExternalStream(stream.ptr)):
                torch.cuda._sleep(SLOW_CYCLES)
            x += 1
            self.assertEqual(probe.read_floats(x), [3] * 4)

    def test_consumers_follow_our_slow_stream(self) -> None:
        sevens = [[7] * 3] * 2
        for stream in (torch.cuda.default_stream(), torch.cuda.Stream()):
            with torch.cuda.stream(stream):
                self.assertEqual(torch.from_dlpack(probe.late_array()).tolist(), sevens)
                self.assertEqual(probe.late_tensor().tolist(), sevens)
        with cupy.cuda.Stream(non_blocking=True):
            self.assertEqual(cupy.from_dlpack(probe.late_array()).tolist(), sevens)

    def test_a_consumer_that_asks_for_no_order_sees_the_race(self) -> None:
        early = torch.from_dlpack(probe.late_array().__dlpack__(stream=-1))
        self.assertEqual(early.tolist(), [[0] * 3] * 2)


class Lifetime(unittest.TestCase):
    def test_our_memory_lives_as_long_as_any_array(self) -> None:
        exported = probe.late_array()
        tensor, array = torch.from_dlpack(exported), cupy.from_dlpack(exported)
        unused = exported.__dlpack__()
        row = probe.late_tensor()[1]
        tensor[0, 0] = 1
        del exported, tensor
        self.assertEqual(probe.live(), 2)
        self.assertEqual((array[0].tolist(), row.tolist()), ([1, 7, 7], [7, 7, 7]))
        del array, unused, row
        gc.collect()
        self.assertEqual(probe.live(), 0)

    def test_their_memory_lives_as_long_as_we_hold_it(self) -> None:
        for used, zeros, options in (
            (torch.cuda.memory_allocated, torch.zeros, {"device": "cuda"}),
            (cupy.get_default_memory_pool().used_bytes, cupy.zeros, {"dtype": "float32"}),
        ):
            gc.collect()
            before = used()
            x = zeros(1024, **options)
            held = probe.Held(x)
            held.fill(5)
            self.assertEqual(x.tolist()[-1], 5)
            self.assertRaisesRegex(RuntimeError, "float32, not int64", probe.read_longs, x)
            del x
            self.assertEqual(used(), before + 4096)
            del held
            self.assertEqual(used(), before)


class Protocol(unittest.TestCase):
    def test_dlpack_before_version_1(self) -> None:
        self.assertEqual(probe.read_floats(OldProducer(torch.ones(2, device="cuda"))), [1, 1])
        self.assertEqual(torch.from_dlpack(OldProducer(probe.late_array())).sum().item(), 42)

    def test_read_only(self) -> None:
        array = probe.readonly_array()
        self.assertEqual(probe.read_floats(array), [1, 2])
        self.assertRaisesRegex(RuntimeError, "read-only", probe.Held, array)
        self.assertRaises(BufferError, array.__dlpack__)
        self.assertRaises(BufferError, array.__dlpack__, max_version=(1, 0), copy=True)
        self.assertRaises(BufferError, array.__dlpack__, max_version=(1, 0), dl_device=(1, 0))
        self.assertRaises(TypeError, array.__dlpack__, stream="default")

    def test_other_spaces(self) -> None:
        pageable, pinned = torch.ones(2), torch.ones(2).pin_memory()
        self.assertEqual(numpy.from_dlpack(probe.host_array()).tolist(), [1, 2])
        self.assertEqual(cupy.from_dlpack(probe.managed_array()).tolist(), [1, 2])
        self.assertTrue(probe.pinned_tensor().is_pinned())
        self.assertEqual(probe.read_host_floats(numpy.ones(2, numpy.float32)), [1, 1])
        for read in (probe.read_pinned_floats, probe.read_pinned_tensor):
            self.assertEqual(read(pinned), [1, 1])
            self.assertRaisesRegex(RuntimeError, "not pinned memory", read, pageable)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
