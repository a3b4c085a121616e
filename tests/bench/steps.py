"""usage: steps.py FOLDER. Times steptest beside asv's detector and ruptures, and on ten times the length.

The peers run in the interpreter that PEERS_PYTHON names, else in this one; conda-forge has both. Their times are of the
detector alone, and steptest's is of the whole program, reading and writing included. All are CPU times on one core.
"""
import json
import os
import random
import resource
import statistics
import subprocess
import sys
from pathlib import Path

import data
from measure import RUNS, SLOW_SECONDS, once

PEERS = [os.environ.get("PEERS_PYTHON", sys.executable), str(Path(__file__).resolve().parent / "step_peers.py")]
TOLERANCE = 2


def planted(series, length):
    """Half of the series are flat. The others have a step of 3 sigma about the middle of each 200 points."""
    draw = random.Random(1)
    return [[start + draw.randint(50, 150) for start in range(0, length, 200)] if name % 2 else []
            for name in range(series)]


def history(series, length):
    draw, steps = random.Random(2), planted(series, length)
    return data.written(f"history-{series}-{length}", data.ndjson(
        {"name": f"case_{name}", "commit": f"{place:040x}",
         "time_us": round(draw.gauss(100 + 9 * (sum(step <= place for step in steps[name]) % 2), 3), 3)}
        for place in range(length) for name in range(series)))


def ours(path):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime
    start = used()
    once(["steptest", path])
    seconds, found = used() - start, {}
    for step in map(json.loads, open("output")):
        found.setdefault(step["name"], []).append(step["index"])
    return seconds, found


def peer(name):
    return lambda path: json.loads(subprocess.check_output([*PEERS, name, path]))


def f1(found, steps):
    hits = sum(any(abs(place - step) <= TOLERANCE for place in found.get(f"case_{name}", []))
               for name, own in enumerate(steps) for step in own)
    return 2 * hits / (sum(map(len, steps)) + sum(map(len, found.values())))


def race(series, length):
    path, runners = history(series, length), {"perfpipe": ours}
    print(f"steptest, {series:,} series of {length} points")
    for name in "asv", "ruptures":
        if subprocess.run([PEERS[0], "-c", f"import {name}"], stderr=subprocess.DEVNULL).returncode:
            print(f"  {name:10} not installed")
        else:
            runners[name] = peer(name)
    runs = {name: [] for name in runners}
    for turn in range(RUNS):
        for name, runner in runners.items():
            if not turn or runs[name][0][0] < SLOW_SECONDS:
                runs[name].append(runner(path))
    medians = {name: statistics.median(seconds for seconds, _ in runs[name]) for name in runs}
    for name, seconds in medians.items():
        print(f"  {name:10} {seconds:7.3f} s {seconds / medians['perfpipe']:7.2f} x"
              f"   F1 {f1(runs[name][0][1], planted(series, length)):.2f}")


def scaling():
    print("time for ten times the length")
    for series, length in (500, 200), (50, 2000):
        turns = [[ours(history(series, n))[0] for n in (length, 10 * length)] for _ in range(RUNS)]
        short, long = map(statistics.median, zip(*turns))
        print(f"  steptest, from {length:,} points {long / short:5.1f} x")


Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
os.chdir(sys.argv[1])
sys.stdout.reconfigure(line_buffering=True)
race(2000, 200)
scaling()
