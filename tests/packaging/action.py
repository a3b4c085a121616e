"""usage: action.py FOLDER [INPUT=VALUE...]. Runs the composite action in FOLDER as GitHub's runner would.

The cache is the folder "cache", and what the action adds to PATH goes to the file "path".
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

folder, *assignments = sys.argv[1:]
action = yaml.safe_load(Path(folder, "action.yml").read_text())
temporary = tempfile.mkdtemp()
inputs = {name: about["default"] for name, about in action["inputs"].items()}
inputs.update(assignment.split("=", 1) for assignment in assignments)
context = {"runner.temp": temporary, **{f"inputs.{name}": value for name, value in inputs.items()}}


def expand(mapping):
    return {name: re.sub(r"\$\{\{ (\S+) }}", lambda found: context[found[1]], text) for name, text in mapping.items()}


def holds(condition):
    name, operator, value = condition.split()
    return (context.get(name, "") == value.strip("'")) == (operator == "==")


def use_cache(step):
    given = expand(step["with"])
    entry = Path("cache", given["key"])
    if step["uses"].startswith("actions/cache/save@"):
        entry.parent.mkdir(exist_ok=True)
        shutil.copy(given["path"], entry)
    elif entry.exists():
        shutil.copy(entry, given["path"])
        return ["cache-hit=true"]
    return []


def run(step):
    assert "${{" not in step["run"], "inputs must reach the shell through env"
    output = Path(temporary, "output")
    output.write_text("")
    environment = {**os.environ, **expand(step.get("env", {})), "RUNNER_TEMP": temporary, "GITHUB_OUTPUT": output,
                   "GITHUB_ACTION_PATH": os.path.abspath(folder), "GITHUB_PATH": os.path.abspath("path")}
    status = subprocess.call([step["shell"], "-eo", "pipefail", "-c", step["run"]], env=environment)
    if status:
        sys.exit(status)
    return output.read_text().splitlines()


for step in action["runs"]["steps"]:
    if "if" not in step or all(map(holds, step["if"].split("&&"))):
        for line in use_cache(step) if "uses" in step else run(step):
            name, value = line.split("=", 1)
            context[f"steps.{step['id']}.outputs.{name}"] = value
