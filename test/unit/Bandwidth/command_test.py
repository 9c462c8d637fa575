"""Runs the memspace-bandwidth that $BANDWIDTH names. A suite without its device is skipped."""

import csv
import itertools
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"


def run(*arguments: str, **environment: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [os.environ["BANDWIDTH"], *arguments],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )


class Usage(unittest.TestCase):
    def test_no_device_is_said_plainly(self) -> None:
        with tempfile.TemporaryDirectory() as empty:
            done = run(CUDA_VISIBLE_DEVICES="", OCL_ICD_VENDORS=empty, OCL_ICD_FILENAMES="")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertRegex(done.stderr, r"^\S+ no CUDA device: .+\n\S+ no OpenCL device: .+\n$")

    def test_bad_usage(self) -> None:
        done = run("--format=xml")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("'xml' is not one of table, json, csv, svg", done.stderr)

    def test_help_needs_no_device(self) -> None:
        done = run("--help", "--device=999")
        self.assertEqual(done.returncode, 0)
        self.assertIn("--api=cuda|opencl", done.stdout)


class OpenCL(unittest.TestCase):
    api = "opencl"
    methods: tuple[str, ...] = ("direct", "pinned", "mapped")
    sizes: tuple[int, ...] = (4, 4100, 65536)

    @classmethod
    def setUpClass(cls) -> None:
        done = run(f"--api={cls.api}", "--sizes=4", "--runs=1", "--only=kernel")
        if f"no {cls.api} device" in done.stderr.lower():
            raise unittest.SkipTest(done.stderr)

    def measure(self, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        sizes = ",".join(map(str, self.sizes))
        done = run(f"--api={self.api}", f"--sizes={sizes}", "--passes=1,3", "--runs=3", *arguments)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_json_and_plot_have_every_measurement(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            done = self.measure("--format=json", f"--plot={folder}/plot.svg", "--quiet")
            plot = ElementTree.parse(f"{folder}/plot.svg")
        # A driver's compiler may print too.
        self.assertNotRegex(done.stderr, r"\[1/|memspace-bandwidth:")
        results = json.loads(done.stdout)
        self.assertEqual(
            [(row["bytes"], row["direction"], row["method"]) for row in results["transfers"]],
            list(itertools.product(self.sizes, ["to_device", "to_host"], self.methods)),
        )
        self.assertEqual(
            [(row["bytes"], row["passes"]) for row in results["kernels"]],
            list(itertools.product(self.sizes, [1, 3])),
        )
        for row in results["transfers"]:
            times = [row["end_to_end"][f"{key}_s"] for key in ("min", "q1", "median", "q3", "max")]
            self.assertEqual(times, sorted(times))
            self.assertLessEqual(row["transfer"]["median_s"], row["with_host_copy"]["median_s"])
        self.assertEqual(results["allow_bytes"] is None, self.api != "cuda")
        self.assertEqual(
            len(list(plot.iter(SVG + "circle"))),
            3 * len(results["transfers"]) + len(results["kernels"]),
        )
        self.assertLessEqual(set(self.methods), {text.text for text in plot.iter(SVG + "text")})

    def test_csv(self) -> None:
        rows = list(csv.DictReader(self.measure("--format=csv").stdout.splitlines()))
        self.assertEqual(len(rows), 3 * len(self.sizes) * (2 * len(self.methods) + 2))
        for row in rows:
            moved = float(row["gb_per_s"]) * 1e9 * float(row["median_s"])
            self.assertAlmostEqual(moved / int(row["bytes"]), 1, places=4)

    def test_table_and_progress(self) -> None:
        done = self.measure("--methods=pinned")
        self.assertRegex(done.stdout, r"transfer alone +with filling or draining +end to end")
        self.assertRegex(done.stdout, r"4100 B  pinned( +[\d.]+ GB/s +[\d.]+ [um]?s +\(\d+%\)){3}")
        self.assertRegex(done.stdout, r"\n3 passes: ")
        self.assertIn("[1/12] 4 B pinned to the device\n", done.stderr)

    def test_a_size_that_does_not_fit_keeps_the_other_results(self) -> None:
        done = self.measure("--sizes=4,1024G", "--format=json", status=1)
        results = json.loads(done.stdout)
        self.assertEqual({row["bytes"] for row in results["transfers"]}, {4})
        self.assertEqual(len(results["failures"]), 1)
        self.assertIn("failed: 1024 GiB: ", done.stderr)

    def test_bad_input_is_found_first_and_keeps_an_old_file(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            old = Path(folder, "old")
            old.write_text("kept")
            for mistake, message in [
                (f"--plot={folder}/absent/plot.svg", "cannot write"),
                (f"--plot={folder}/./old", "name the same file"),
                ("--methods=fast", "'fast' is not one of"),
                ("--device=999", "there is no number 999, only\n  0: "),
            ]:
                done = self.measure("-o", str(old), mistake, status=2)
                self.assertIn(message, done.stderr)
                self.assertNotIn("[1/", done.stderr)
                self.assertEqual(old.read_text(), "kept")


class Cuda(OpenCL):
    api = "cuda"
    methods = ("pageable", "pinned", "registered", "write-combined", "managed", "staged")
    sizes = (4, 4100, (9 << 20) + 4)


if __name__ == "__main__":
    unittest.main()
