"""usage: history.py. Times the readers of a history in a folder, on ten times the commits and beside DuckDB."""
import json
import os
import random
import statistics
import subprocess
from pathlib import Path

import data
from measure import RUNS, once, race

BENCHMARKS, SHORT, LONG, JUDGED = 5000, 200, 2000, 60


def run_of(draw):
    speed = draw.gauss(1, 0.02)
    return "".join(f'{{"name":"suite.case_{name}","time_us":{(100 + name) * speed * draw.gauss(1, 0.01):.3f}}}\n'
                   for name in range(BENCHMARKS))


def commit(number):
    return f"{random.Random(number).getrandbits(160):040x}"


def make_folders():
    """The short history is the end of the long one."""
    if Path("short").exists():
        return
    draw = random.Random(1)
    for number in range(len(list(Path("long").glob("*.ndjson"))), LONG):
        subprocess.run(["benchlog", "--commit", commit(number), "long/"], input=run_of(draw), text=True, check=True)
    Path("short").mkdir()
    for path in sorted(Path("long").iterdir())[-SHORT:]:
        os.link(path, Path("short") / path.name)


def names():
    return {record["name"]: True for record in map(json.loads, open("output")) if record["name"] != "(all)"}


os.environ["GIT_CEILING_DIRECTORIES"] = str(Path.cwd().parent)
make_folders()
new = data.written("new-run", [run_of(random.Random(2))])
print(f"a folder of {BENCHMARKS:,} benchmarks: {LONG:,} commits over {SHORT}")
for job, argv in {"benchlog --at": lambda folder: ["benchlog", "--at", commit(LONG - 5), folder],
                  "leveltest": lambda folder: ["leveltest", folder, new],
                  "steptest --recent": lambda folder: ["steptest", "--recent", "10", folder]}.items():
    turns = [(once(argv("short")), once(argv("long"))) for _ in range(RUNS)]
    short, long = (statistics.median(seconds for seconds, _ in side) for side in zip(*turns))
    print(f"  {job:18} {long:7.3f} s {long / short:7.2f} x {turns[0][1][1]:7.1f} MB")

files = [*map(str, sorted(Path("long").iterdir())[-JUDGED:]), new]
query = f"SELECT name, median(time_us) FROM read_ndjson({files}) GROUP BY name"
race(f"leveltest, against the medians of the same {len(files)} runs", ["leveltest", "long", new],
     {"DuckDB": ["duckdb", "-c", f"COPY ({query}) TO '/dev/stdout' (FORMAT json)"]}, names)
