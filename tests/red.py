"""usage: red.py stays|planted [SEED [TRIALS]]. Seeded properties of the gate, through the real programs.

stays: a stream that benchgate fails, for any cause but a change that an average may dilute, fails after each filter.
planted: a fault planted in valid input fails every pipeline, and the input without it passes.
"""
import copy
import json
import random
import subprocess
import sys
from pathlib import Path

METRICS = {"time_us": 1, "total_cycles": 1, "memory_gb": 1, "errors_per_sec": 1, "ops_per_s": -1, "fps": -1}
SWITCHES = ["--prove", "--allow-failed", "--allow-missing-tests", "--allow-missing-metrics", "--allow-inconclusive"]
FILTERS = ["holm", "geomean --skip-invalid", "rollup --by metric", "holm | geomean --skip-invalid | geomean"]


def status(pipeline):
    """Without pipefail: the last stage alone must know."""
    return subprocess.run(["sh", "-c", pipeline], capture_output=True).returncode


def ndjson(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def measurements(rng, metric, repeats):
    rows = []
    for test in range(rng.randrange(2, 6)):
        level = rng.uniform(10, 1e4)
        rows += [{"name": f"t{test}", "suite": "all", "status": "ok", metric: level * (1 + repeat / 1000)}
                 for repeat in range(repeats)]
    return rows


def plant(rng, rows, metric, fault):
    """Returns the text of the rows, with the fault in one test."""
    rows = copy.deepcopy(rows)
    name = rng.choice(rows)["name"]
    hit = [row for row in rows if row["name"] == name]
    if fault == "cut off":
        text = ndjson(rows)
        return text[:rng.choice([at for at in range(1, len(text)) if text[at - 1] not in "}\n"])]
    if fault == "dropped":
        return ndjson(row for row in rows if row["name"] != name)
    if fault == "worse":  # every test, so that no average dilutes it
        return ndjson({**row, metric: row[metric] * 1.5 ** METRICS[metric]} for row in rows)
    changes = {"failed": {"status": rng.choice(["failed", "timeout", "OOM", "UNKNOWN"])}, "blanked": {metric: None},
               "zeroed": {metric: 0}, "negative": {metric: -1}, "skipped": {"status": "skipped"},
               "no log": {"status": "MISSING_LOG", metric: None}}
    rng.choice(hit).update(changes[fault])
    return ndjson(rows)


def faults_for(metric):
    faults = ["worse", "failed", "blanked", "dropped", "cut off", "skipped", "no log"]
    return faults + (["zeroed", "negative"] if metric in ("time_us", "total_cycles") else [])


def stays(rng):
    metric, repeats = rng.choice(list(METRICS)), rng.choice([1, 6])
    rows = measurements(rng, metric, repeats)
    fault = rng.choice(faults_for(metric))
    texts = [ndjson(rows), plant(rng, rows, metric, fault)]
    if fault in ("failed", "negative", "no log") and rng.random() < 0.3:
        texts.reverse()
    Path("old").write_text(texts[0])
    Path("new").write_text(texts[1])
    status(f"{'joincorr' if repeats == 1 else 'abtest'} old new >compared")
    gate = " ".join(["benchgate"] + [switch for switch in SWITCHES if rng.random() < 0.3])
    if status(f"{gate} compared") == 0:
        return 0
    for stages in FILTERS:
        if repeats > 1 or "holm" not in stages:
            assert status(f"cat compared | {stages} | {gate}") != 0, f"{fault} in {metric}: {stages} | {gate}"
    return 1


PIPELINES = {
    1: ["joincorr old new", "joincorr old new | geomean", "joincorr old new | rollup --by metric",
        "rollup --by suite old >total; rollup --by suite new | joincorr total",
        "json2csv old >old.csv; bench2json old.csv >base; json2csv new >new.csv; bench2json new.csv | joincorr base"],
    6: ["abtest old new", "abtest old new | holm", "abtest old new | holm | geomean", "joincorr --dup median old new",
        "rollup --op mean old >total; rollup --op mean new | joincorr total"],
}


def planted(rng):
    metric, repeats = rng.choice(list(METRICS)), rng.choice(list(PIPELINES))
    rows = measurements(rng, metric, repeats)
    pipeline = rng.choice(PIPELINES[repeats]) + " | benchgate"
    Path("old").write_text(ndjson(rows))
    Path("new").write_text(ndjson(rows))
    assert status(pipeline) == 0, f"valid {metric} fails: {pipeline}"
    for fault in faults_for(metric):
        Path("new").write_text(plant(rng, rows, metric, fault))
        assert status(pipeline) != 0, f"{fault} in {metric} passes: {pipeline}"
    return 1


def main(check, seed="1", trials="40"):
    rng = random.Random(int(seed))
    checked = sum({"stays": stays, "planted": planted}[check](rng) for _ in range(int(trials)))
    assert checked > int(trials) / 3, f"only {checked} trials were red to begin with"


main(*sys.argv[1:])
