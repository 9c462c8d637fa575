"""Runs the commands of the CI recipes, set up as docs/ci.md says, with the wheel."""

import importlib
import json
import os
import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from outside import BUILD, SOURCE, TOOLCHAINS, VERSION, Outside

DIST = Path(os.environ["DIST"])
WHEEL = next(DIST.glob("*.whl"))
NEW_FINDING = "src/main.cu:10:3: error:"

load_yaml = importlib.import_module("yaml").safe_load


def from_guide(heading: str) -> Any:
    """The first block of YAML after a heading."""
    guide = (SOURCE / "docs/ci.md").read_text().replace("MEMSPACE_WHEEL_URL", WHEEL.as_uri())
    return load_yaml(re.findall(rf"(?ms)^#+ {heading}$.*?^```yaml\n(.*?)^```", guide)[0])


class Recipes(Outside):
    """Each test has a project with an old fault, and no memspace until the recipe installs it."""

    hidden_folders = TOOLCHAINS

    def setUp(self) -> None:
        self.home = Path(tempfile.mkdtemp(dir=self.folder))
        self.project = self.home / "project"
        shutil.copytree(SOURCE / "test/Report/Inputs/project", self.project)
        self.edit("src/staging.cu", "#include", "#define PAGE_LOCKED\n#include")
        self.commit(self.project)
        # This Python has pip.
        self.variables = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        self.variables["TMPDIR"] = str(self.home)
        audit = ["audit", "--cuda-path=none", "--write-baseline=memspace-baseline.json"]
        self.call("env", "-C", self.project, BUILD / "bin/memspace", *audit, hidden=False)

    def edit(self, name: str, old: str, new: str) -> None:
        path = self.project / name
        path.write_text(path.read_text().replace(old, new, 1))

    def add_fault(self) -> None:
        self.edit("src/main.cu", "cudaFreeHost(samples)", "cudaFree(samples)")

    def shell(self, script: str, status: int = 0, **variables: str) -> str:
        settings = [f"{name}={value}" for name, value in (self.variables | variables).items()]
        bash = ["bash", "-eo", "pipefail", "-c", script]
        return self.call("env", "-C", self.project, *settings, *bash, status=status)

    def run_steps(self, steps: Any, context: dict[str, str], status: int = 0) -> str:
        """Runs a job's scripts as GitHub would. Only the last may fail."""
        path_file = self.home / "path"
        path_file.write_text("")
        self.variables |= {"RUNNER_TEMP": str(self.home), "GITHUB_PATH": str(path_file)}
        self.variables["GITHUB_WORKSPACE"] = str(self.project)
        steps = [step for step in steps if "run" in step]
        for step in steps:
            variables = {
                name: context[value.strip("${ }")] for name, value in step.get("env", {}).items()
            }
            variables["PATH"] = path_file.read_text().replace("\n", ":") + self.variables["PATH"]
            script = f"cd {step.get('working-directory', '.')}\n{step['run']}"
            said = self.shell(script, status if step is steps[-1] else 0, **variables)
        return said

    def run_action(self, given: dict[str, str], status: int = 0) -> str:
        action = load_yaml((SOURCE / "action.yml").read_text())
        self.assertLessEqual(given.keys(), action["inputs"].keys())
        inputs = {name: about.get("default", "") for name, about in action["inputs"].items()}
        context = {f"inputs.{name}": value for name, value in (inputs | given).items()}
        return self.run_steps(action["runs"]["steps"], context, status)

    def test_github_annotates_only_a_new_fault(self) -> None:
        _, audit, upload = from_guide("GitHub Actions")["jobs"]["audit"]["steps"]
        sarif = self.project / upload["with"]["sarif_file"]
        self.assertNotIn("::error", self.run_action(audit["with"]))
        self.assertIn("old_fault", sarif.read_text())
        self.add_fault()
        (annotation,) = re.findall("::error.*", self.run_action(audit["with"], status=1))
        self.assertIn("file=src/main.cu,line=10,col=3,title=memspace-mismatched-free", annotation)
        self.assertIn("samples", sarif.read_text())

    def test_github_takes_arguments_as_words_and_not_as_code(self) -> None:
        (self.project / "src").rename(self.project / "$(touch ran) *")
        given = {"wheel": str(WHEEL), "arguments": "'$(touch ran) *' -- -Iinclude"}
        self.assertIn("::error", self.run_action(given | {"fail-on": "never"}))
        self.assertFalse((self.project / "ran").exists())

    def test_gitlab_fails_only_on_a_new_fault(self) -> None:
        own = from_guide("GitLab")
        included = SOURCE / "tools/packaging" / own["include"][0]["local"]
        job = load_yaml(included.read_text())["memspace"]
        self.assertLessEqual(own["memspace"]["variables"].keys(), job["variables"].keys())
        self.variables |= job["variables"] | own["memspace"]["variables"]
        self.shell("\n".join(job["script"]))
        for name in [*job["artifacts"]["paths"], job["artifacts"]["reports"]["codequality"]]:
            self.assertIn("old_fault", (self.project / name).read_text())
        self.add_fault()
        self.assertIn(NEW_FINDING, self.shell("\n".join(job["script"]), status=1))

    @unittest.skipUnless(shutil.which("pre-commit"), "needs pre-commit")
    def test_pre_commit_installs_the_wheel(self) -> None:
        config = from_guide("pre-commit")
        (self.project / ".pre-commit-config.yaml").write_text(json.dumps(config))
        self.variables["PRE_COMMIT_HOME"] = str(self.home / "pre-commit")
        self.assertIn("Passed", self.shell("git add . && pre-commit run --all-files"))
        self.add_fault()
        self.assertIn(NEW_FINDING, self.shell("git add . && pre-commit run", status=1))

    def test_the_dockerfile_installs_the_wheel(self) -> None:
        """All but apt's line, which would change this system."""
        text = (SOURCE / "tools/packaging/Dockerfile").read_text().replace("\\\n", "")
        (mount, install), *_ = re.findall(r"(?m)^RUN --mount=target=(\S+)(.*)", text)
        (variable,) = re.findall(r"(?m)^ENV (.*)", text)
        (command,) = re.findall(r"(?m)^CMD (.*)", text)
        script = [install, f"export {variable}", " ".join(json.loads(command))]
        moved = "\n".join(script).replace("/opt/", f"{self.home}/").replace(mount, str(DIST))
        self.assertIn("old_fault", self.shell(moved, status=1))

    def test_the_release_drafts_what_it_built(self) -> None:
        """The packing script hands over the wheel that it made already, and gh lists its words."""
        jobs = load_yaml((SOURCE / ".github/workflows/release.yml").read_text())["jobs"]
        shutil.copytree(SOURCE / "docs/examples", self.project / "docs/examples")
        for name, script in [("tools/packaging/build", 'cp -r "$DIST" dist'), ("gh", 'echo "$@"')]:
            stand_in = self.project / name
            stand_in.parent.mkdir(parents=True, exist_ok=True)
            stand_in.write_text(f"#!/bin/sh\n{script}\n")
            stand_in.chmod(0o755)
        self.variables["PATH"] = f"{self.project}:{self.variables['PATH']}"
        self.run_steps(jobs["build"]["steps"], {})

        context = {"github.token": "none"}
        self.variables |= {"GITHUB_REPOSITORY": "owner/memspace", "GITHUB_REF_NAME": f"v{VERSION}"}
        words = self.run_steps(jobs["draft"]["steps"], context).split()
        self.assertLess({"--draft", *(path.name for path in DIST.iterdir())}, set(words))
        self.variables["GITHUB_REF_NAME"] = "v99.0.0"
        self.assertNotIn("--draft", self.run_steps(jobs["draft"]["steps"], context, status=1))


if __name__ == "__main__":
    unittest.main()
