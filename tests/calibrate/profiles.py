"""usage: profiles.py [STUDIES]. Feeds profdiff simulated studies, and holds its error rates against the bounds.

A run is 4,000 samples, a second of perf's, shared among the functions by Zipf's law. The machine's speed varies by 10%
from run to run, and each function's own cost by 5%. Under 200 studies, each bound is widened by two standard errors.
"""
import json
import math
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

FULL = 200
STUDIES = int(sys.argv[1]) if len(sys.argv) > 1 else FULL
ROUNDS, SAMPLES, PLANTED_SHARE = 12, 4000, 0.02


def study(functions, growth, seed):
    """The names of the parts that profdiff finds."""
    draw = random.Random(f"{functions} {growth} {seed}")
    harmonic = sum(1 / rank for rank in range(1, functions))
    shares = [PLANTED_SHARE] + [(1 - PLANTED_SHARE) / rank / harmonic for rank in range(1, functions)]
    lines = []
    for turn in range(ROUNDS):
        for arm, factor in ("old", 1), ("new", growth):
            costs = [share * draw.lognormvariate(0, 0.05) for share in shares]
            costs[0] *= factor
            taken = round(SAMPLES * sum(costs) * draw.lognormvariate(0, 0.1))
            lines += [f'{{"op":"f{f}","arm":"{arm}","round":{turn},"cpu_us":{250 * count}}}\n'
                      for f, count in Counter(draw.choices(range(functions), costs, k=taken)).items()]
    printed = subprocess.run(["profdiff"], input="".join(lines), text=True, check=True, stdout=subprocess.PIPE).stdout
    return {part["op"] for part in map(json.loads, printed.splitlines()) if part["finding"]} - {"(total)"}


def slack(bound):
    return 0 if STUDIES >= FULL else 2 * math.sqrt(bound * (100 - bound) / STUDIES)


def holds(functions, pool):
    same, grown = ([*pool.map(study, [functions] * STUDIES, [growth] * STUDIES, range(STUDIES))] for growth in (1, 1.5))
    false, found, others = (100 * sum(map(bool, names)) / STUDIES
                            for names in (same, ["f0" in one for one in grown], [one - {"f0"} for one in grown]))
    print(f"  {functions:9} {false:16.1f}% {found:13.1f}% {others:14.1f}%", flush=True)
    return false <= 5 + slack(5) and found >= 90 - slack(90)


if __name__ == "__main__":
    print("profdiff\n  functions  any named, of 5%  found, of 90%  and another too")
    with ProcessPoolExecutor() as workers:
        sys.exit(0 if all([holds(functions, workers) for functions in (500, 5000)]) else 1)
