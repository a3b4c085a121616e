"""usage: check.py RELEASE GROUP|baselines|record. Holds the programs on PATH to what a release answered.

Release 0.1.0 is in this folder, and each later one in a folder of its name.
Each line of "commands" gives a name, an exit status and a command. If answers/ has a file of that name, the output must
have all that the file has; records and fields may be added, and messages reworded. "baselines" joins what each reader
wrote then with what it writes now. "record" writes the answers that are lacking, and is for a release's own programs.
"""
import csv
import json
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parent
HERE = TOP if sys.argv[1] == "0.1.0" else TOP / sys.argv[1]
EXAMPLES = Path(os.environ.get("RELEASED_EXAMPLES", TOP.parent.parent / "examples"))
FREE_FIELDS = {"reason", "candidate_reason", "note", "notes", "reasons", "warnings", "generated_at"}
# Their identities have changed since, so they are held to today's only after the migration.
MIGRATED = {
    "0.1.0": ["csv.ndjson"],
    "0.2.0": ["catch2-xml.ndjson", "llama-json.ndjson", "llama-markdown.ndjson", "one-compiler.ndjson"],
}
# Fields that an answer has lost since. Each has its line in CHANGELOG.md.
DROPPED = {"0.1.0": {"page.ndjson": "devname"}}


def commands():
    group = None
    for line in (HERE / "commands").read_text().splitlines():
        if line.startswith("## "):
            group = line[3:]
        elif line and not line.startswith("#"):
            name, status, command = line.split(" ", 2)
            yield group, name, int(status), command


def prepare():
    for folder in "files", "answers":
        shutil.copytree(HERE / folder, ".", dirs_exist_ok=True)
    for name in MIGRATED.get(sys.argv[1], []) if sys.argv[2] != "record" else []:
        Path(name).write_text(run(f"bench2json {name}", 0))
    Path("bin").mkdir()
    for script in EXAMPLES.glob("*/*"):
        if script.is_file() and os.access(script, os.X_OK):
            Path("bin", f"{script.parent.name}-{script.name}").symlink_to(script)
    os.environ["PATH"] = f"{Path('bin').resolve()}:{os.environ['PATH']}"


def run(command, status):
    result = subprocess.run(["bash", "-o", "pipefail", "-c", command], text=True, capture_output=True)
    assert result.returncode == status, f"{command}\nexit {result.returncode}, not {status}\n{result.stderr}"
    return result.stdout


def parse(name, text):
    if name.endswith(".ndjson"):
        return [json.loads(line) for line in text.splitlines()]
    if name.endswith(".csv"):
        return list(csv.DictReader(text.splitlines()))
    return json.loads(text) if name.endswith(".json") else text


def difference(then, now):
    """What of the old answer the new one lacks, or None."""
    if isinstance(then, dict) and isinstance(now, dict):
        for field, value in then.items():
            if field not in now:
                return f"{field} is gone"
            if field not in FREE_FIELDS and (found := difference(value, now[field])):
                return f"{field}: {found}"
        return None
    if isinstance(then, list) and isinstance(now, list):
        at = 0
        for item in then:
            found = next((i for i in range(at, len(now)) if not difference(item, now[i])), None)
            if found is None:
                return f"{difference(item, now[at]) if at < len(now) else 'lost'}\nin {json.dumps(item)}"
            at = found + 1
        return None
    if isinstance(then, float) and isinstance(now, (int, float)) and math.isclose(then, now, rel_tol=1e-9):
        return None
    return None if then == now else f"was {then!r}, is {now!r}"


def check_answer(name, status, command):
    printed = run(command, status)
    if Path(name).suffix:
        stored = Path(name) if name in MIGRATED.get(sys.argv[1], []) else HERE / "answers" / name
        then = parse(name, stored.read_text())
        if dropped := DROPPED.get(sys.argv[1], {}).get(name):
            then = [{field: value for field, value in record.items() if field != dropped} for record in then]
        found = difference(then, parse(name, printed))
        assert not found, f"{command}\n{name}: {found}"


def check_baseline(name, status, command):
    """Every row of the stored baseline meets its own row of today's import."""
    Path("today").write_text(run(command, status))
    joined = parse(name, run(f"joincorr --dup mean {name} today", 0))
    assert any(row["baseline"] is not None for row in joined), f"{name}: nothing was joined"
    for row in joined:
        assert row["match"] != "baseline_only" and row["baseline"] in (None, row["candidate"]), f"{name}: {row}"


def record(name, status, command):
    printed = run(command, status)
    if Path(name).suffix and not (HERE / "answers" / name).exists():
        for folder in HERE / "answers", Path():
            (folder / name).write_text(printed)


def main(job):
    check = {"baselines": check_baseline, "record": record}.get(job, check_answer)
    wanted = "readers" if job == "baselines" else job
    chosen = [row for group, *row in commands() if job == "record" or group == wanted]
    assert chosen, f"no commands in {job}"
    prepare()
    failures = []
    for row in chosen:
        try:
            check(*row)
        except AssertionError as failure:
            failures.append(str(failure))
    return "\n\n".join(failures) or 0


sys.exit(main(sys.argv[2]))
