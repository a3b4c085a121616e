"""Times commands in turn, and checks that their results agree."""
import csv
import json
import math
import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

RUNS = int(os.environ.get("RUNS", 5))
SLOW_SECONDS = 5
EARLIER = os.environ.get("EARLIER_BIN")  # the programs of another revision, to race as one more peer


def once(argv, stdin=os.devnull):
    """Seconds and peak megabytes. GNU time stands in between, or our own size would count as the command's."""
    Path("output").unlink(missing_ok=True)
    with open(stdin) as source, open("output", "w") as sink:
        start = time.perf_counter()
        status = subprocess.run(["time", "-f", "%M", "-o", "peak", *argv], stdin=source, stdout=sink).returncode
        seconds = time.perf_counter() - start
    assert status in (0, 1), argv
    return seconds, int(Path("peak").read_text().split()[-1]) / 1024


def is_installed(argv):
    if argv[0].endswith("python") or argv[0].endswith("python3"):
        imports = "import pandas, scipy, statsmodels, openpyxl"
        return subprocess.run([argv[0], "-c", imports], stderr=subprocess.DEVNULL).returncode == 0
    return shutil.which(argv[0]) is not None


def race(job, ours, peers, result, stdin=os.devnull):
    """Prints each peer's median time over ours. A peer that takes over SLOW_SECONDS runs only once."""
    commands = {"perfpipe": ours, **{name: argv for name, argv in peers.items() if is_installed(argv)}}
    if EARLIER and (Path(EARLIER) / ours[0]).exists():
        commands["before"] = [str(Path(EARLIER) / ours[0]), *ours[1:]]
    runs = {name: [] for name in commands}
    expected = None
    for turn in range(RUNS):
        for name, argv in commands.items():
            if turn and name in peers and runs[name][0][0] > SLOW_SECONDS:
                continue
            runs[name].append(once(argv, stdin))
            if not turn:
                found = result()
                expected = found if expected is None else expected
                assert found and agree(found, expected), f"{job}: {name} has another result"
    medians = {name: statistics.median(seconds for seconds, _ in runs[name]) for name in runs}
    print(job)
    for name in runs:
        ratio, peak = medians[name] / medians["perfpipe"], max(mb for _, mb in runs[name])
        print(f"  {name:10} {medians[name]:7.3f} s {ratio:7.2f} x {peak:7.1f} MB")
    for name in peers.keys() - runs.keys():
        print(f"  {name:10} not installed; perfpipe-hacking(7) says where to get it")


def agree(a, b):
    return a.keys() == b.keys() and all(
        x == y or isinstance(x, float) and math.isclose(x, y, rel_tol=1e-9, abs_tol=1e-14)
        for x, y in ((a[k], b[k]) for k in a))


def field(key, value):
    return lambda: {record[key]: record[value] for record in map(json.loads, open("output"))}


def csv_cells():
    return {row[0]: ",".join(row[1:5]) for row in csv.reader(open("output", newline=""))}


def sheet_cells():
    import openpyxl
    sheet = openpyxl.load_workbook(open("output", "rb"), read_only=True).worksheets[0]
    return {row[0]: row for row in sheet.iter_rows(max_row=2000, values_only=True)}


def medians_by_devbench(*commands):
    """For commands too quick to time from here: each one's median over the first one's."""
    samples = subprocess.check_output(["devbench", "-q", "-r", "30", "-s", "10", *commands])
    records = list(map(json.loads, samples.splitlines()))
    medians = [statistics.median(r["time_us"] for r in records if r["arm"] == command) for command in commands]
    return [median / medians[0] for median in medians[1:]]
