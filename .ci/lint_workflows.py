"""Runs actionlint on the workflows, on the action's steps and on the CI guide's workflow."""

import importlib
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
yaml = importlib.import_module("yaml")


def action_as_workflow() -> str:
    """actionlint does not look into an action's steps, but does into a reusable workflow's."""
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    inputs = {name: {**about, "type": "string"} for name, about in action["inputs"].items()}
    job = {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}
    return str(yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}))


def guide_workflow() -> str:
    """With this repository's action in place, so that its inputs are checked too."""
    guide = (ROOT / "docs/ci.md").read_text()
    workflow = re.findall(r"(?ms)^### GitHub Actions$.*?^```yaml\n(.*?)^```", guide)[0]
    return re.sub(r"OWNER/memspace@\S+", "./", workflow)


def main() -> int:
    statuses = [subprocess.run(["actionlint"], cwd=ROOT, check=False).returncode]
    for name, text in [("action.yml", action_as_workflow()), ("docs/ci.md", guide_workflow())]:
        command = ["actionlint", "-stdin-filename", name, "-"]
        statuses.append(
            subprocess.run(command, cwd=ROOT, input=text, text=True, check=False).returncode
        )
    return max(statuses)


if __name__ == "__main__":
    sys.exit(main())
