"""usage: recipes.py PAGE JOB. Prints the shell commands of one of the page's CI recipes, as a script.

A job is github-0, github-1, github-2 or a GitLab job's name. Installing perfpipe is left out.
"""
import re
import sys
from pathlib import Path

import yaml


def documents(page):
    section = Path(page).read_text().split(".Sh CONTINUOUS INTEGRATION")[1].split("\n.Sh ")[0]
    blocks = re.findall(r"^\.Bd -literal[^\n]*\n(.*?)^\.Ed", section, re.S | re.M)
    return [yaml.safe_load(block.replace("\\e", "\\")) for block in blocks[1:]]


def commands(page, job):
    """Those that stop the job when they fail, and those that always run."""
    *github, gitlab = documents(page)
    if job in gitlab:
        return gitlab[job]["script"], gitlab[job].get("after_script", [])
    shown = github[int(job.removeprefix("github-"))]
    steps = shown if isinstance(shown, list) else shown["jobs"]["performance"]["steps"]
    steps = [step for step in steps if "run" in step]
    return [step["run"] for step in steps if "if" not in step], [step["run"] for step in steps if "if" in step]


main, always = commands(*sys.argv[1:])
print("(set -e", *main, ")", "status=$?", "set -e", *always, "exit $status", sep="\n")
