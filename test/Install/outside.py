"""What the tests of installations share. CMakeLists.txt sets the environment."""

import functools
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(os.environ["SOURCE_DIR"])
BUILD = Path(os.environ["BUILD_DIR"])
CMAKE = Path(os.environ["CMAKE"])
VERSION = os.environ["VERSION"]
FEATURES = os.environ["FEATURES"].split()
APIS = [f"-D{feature}=ON" for feature in FEATURES if feature in ("CUDA", "OPENCL")]
LLVM = Path(os.environ["LLVM_BIN"]).resolve().parent
NVCC = os.environ.get("CUDACXX")
# What the wheel must not need, where it has a folder of its own to hide.
TOOLCHAINS = tuple({LLVM, Path(NVCC).resolve().parent.parent if NVCC else LLVM} - {Path("/usr")})
FINDING = r"faulty.cu:7:3: (error|warning): .*\[memspace-mismatched-free"

needs_analyser = unittest.skipUnless("LLVM" in FEATURES, "the analyser was not built")
needs_plugin = unittest.skipUnless("PLUGIN" in FEATURES, "the plugin was not built")
needs_cuda = unittest.skipUnless(
    "CUDA" in FEATURES, "needs the toolkit from https://developer.nvidia.com/cuda-downloads"
)


@functools.cache
def hiding(*folders: Path) -> list[str]:
    """What to put before a command so that it finds these folders empty."""
    mounts = [f"mount -t tmpfs none {shlex.quote(str(folder))}" for folder in folders]
    prefix = ["unshare", "-rm", "sh", "-c", " && ".join([*mounts, 'exec "$@"']), "-"]
    probe = [*prefix, "true"]
    if shutil.which("unshare") and subprocess.run(probe, check=False).returncode == 0:
        return prefix
    print("Mount namespaces are not allowed here, so nothing is hidden.")
    return []


class Outside(unittest.TestCase):
    """Works in a folder away from the checkout, which holds a copy of the user's project."""

    folder: Path
    hidden_folders: tuple[Path, ...] = (BUILD, SOURCE)

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp(prefix="memspace-install-")).resolve()
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        shutil.copytree(Path(__file__).with_name("Inputs"), cls.folder / "user")

    @classmethod
    def call(cls, *command: str | Path, status: int = 0, hidden: bool = True) -> str:
        caches = dict.fromkeys(["XDG_CACHE_HOME", "POCL_CACHE_DIR"], str(cls.folder / "cache"))
        done = subprocess.run(
            [*(hiding(*cls.hidden_folders) if hidden else []), *command],
            cwd=cls.folder,
            env=os.environ | caches,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        if done.returncode != status:
            raise AssertionError(f"{command} ended with {done.returncode}:\n{done.stdout}")
        return done.stdout

    @classmethod
    def make_repository(cls) -> Path:
        """A repository that holds the sources as they are now."""
        repository = cls.folder / "repository"
        # Tests that run meanwhile may be writing Python's caches.
        caches = shutil.ignore_patterns("__pycache__")
        for name in ("docs", "include", "lib", "tools", "test"):
            shutil.copytree(SOURCE / name, repository / name, symlinks=True, ignore=caches)
        for name in ("CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml"):
            shutil.copy(SOURCE / name, repository)
        cls.commit(repository)
        return repository

    @classmethod
    def commit(cls, folder: Path) -> None:
        git = ["git", "-C", str(folder), "-c", "user.name=test", "-c", "user.email=test@invalid"]
        cls.call(*git, "init", "--initial-branch=main")
        cls.call(*git, "add", ".")
        cls.call(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Sources")

    @classmethod
    def package(cls, generator: str, pattern: str) -> Path:
        config = BUILD / "CPackConfig.cmake"
        cpack = CMAKE.with_name("cpack")
        cls.call(cpack, "--config", config, "-G", generator, "-B", cls.folder, hidden=False)
        return next(cls.folder.glob(pattern))

    @classmethod
    def configure(cls, build: str, *options: str, status: int = 0) -> str:
        export = "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
        return cls.call(CMAKE, "-S", "user", "-B", build, export, *options, status=status)

    def check_typed_programs(self) -> None:
        if not APIS:
            self.skipTest("needs CUDA or OpenCL")
        self.call(CMAKE, "--build", "build")
        if "CUDA" in FEATURES:
            self.assertEqual(self.call("build/typed-cuda"), "42\n")
        if "OPENCL" in FEATURES:
            self.assertRegex(self.call("build/typed-opencl"), r"(?m)^(42|no device)$")
