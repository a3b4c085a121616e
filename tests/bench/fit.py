"""usage: fit.py [SEEDS]. Fits simulators with planted parameters, by simfit and by SciPy's least_squares.

Both get the same table, bounds, start and logarithmic scale. A pass is one run of the simulator over the table, and
those for slopes count. Exits 1 if simfit's error factor is ever 1% over SciPy's, if it takes over 1.5 times the
passes on a kind of simulator, or if under 90% of its intervals hold the planted value; or if the demo's fit is worse
than the best point of a coarse grid.
"""
import collections
import itertools
import json
import math
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares

DEMO = Path(__file__).resolve().parents[2] / "examples/polaris/demo"
COARSE_GRID = {"error_factor": 1.24, "holdout_error_factor": 1.34}
SIZES, NOISES, ROWS_PER_PARAMETER = (2, 3, 4, 6), (0, 0.02, 0.05), 6
RATE, UNITS = (0.05, 1), (1, 32)
# With SciPy's own step of 1e-8 a parameter that is rounded has no slope, and would never leave its start.
STEP_OVER_STAIRS = 0.1
AWK = ('function max(a, b) { return a > b ? a : b } function ceil(x) { return int(x) + (x > int(x)) }'
       'BEGIN { printf "{\\"cycles\\":%%.17g,\\"energy_j\\":%%.17g}", %s, %s }')


def formula(kind, size):
    """Cycles from a row's work and the parameters, in what awk and Python have in common."""
    times = [f"w{j} / p{j}" for j in range(size)]
    if kind in ("smooth", "joint"):
        return " + ".join([f"sqrt(({times[0]}) ** 2 + ({times[1]}) ** 2)", *times[2:]])
    if kind == "kinked":
        return " + ".join(f"max({a}, {b})" for a, b in itertools.zip_longest(times[::2], times[1::2], fillvalue=0))
    return " + ".join(f"ceil(w{j} / int(p{j} + 0.5))" if is_rounded(kind, j) else f"ceil({times[j]})"
                      for j in range(size))


def is_rounded(kind, j):
    return kind in ("rounded", "integer") and j % 2 == 0


class Problem:
    def __init__(self, kind, size, noise, seed):
        draw = random.Random(f"{kind} {size} {noise} {seed}")
        self.kind = kind
        self.formulas = {"cycles": formula(kind, size), "energy_j": " + ".join(f"w{j} * p{j}" for j in range(size))}
        self.metrics = ["cycles", "energy_j"] if kind == "joint" else ["cycles"]
        self.code = {metric: compile(text, kind, "eval") for metric, text in self.formulas.items()}
        self.bounds = [UNITS if is_rounded(kind, j) else RATE for j in range(size)]
        self.planted = [draw.randint(2, 24) if b is UNITS else draw.uniform(0.1, 0.9) for b in self.bounds]
        self.start = [6 if b is UNITS else 0.25 for b in self.bounds]
        self.rows = [{f"w{j}": round(10 ** draw.uniform(3, 5) * high) for j, (_, high) in enumerate(self.bounds)}
                     for _ in range(ROWS_PER_PARAMETER * size)]
        for row, metric in itertools.product(self.rows, self.metrics):
            row[metric] = self.simulate(metric, row, self.planted) * math.exp(draw.gauss(0, noise))

    def simulate(self, metric, row, values):
        parameters = {f"p{j}": value for j, value in enumerate(values)}
        return eval(self.code[metric], {"sqrt": math.sqrt, "ceil": math.ceil, **parameters}, row)

    def errors(self, values):
        return np.log([self.simulate(metric, row, values) / row[metric]
                       for metric in self.metrics for row in self.rows])

    def error_factor(self, values):
        return math.exp(np.abs(self.errors(values)).mean())


def by_simfit(problem):
    options, variables = ["-m", ",".join(problem.metrics)], []
    for j, ((low, high), start) in enumerate(zip(problem.bounds, problem.start)):
        options += ["--param", f"p{j}={low}:{high}:{start}"]
        if problem.kind == "integer" and is_rounded(problem.kind, j):
            options += ["--integer", f"p{j}"]
        variables += ["-v", f"p{j}={{p{j}}}", "-v", f"w{j}={{w{j}}}"]
    program = AWK % tuple(text.replace("**", "^") for text in problem.formulas.values())
    printed = subprocess.run(["simfit", "-j2", *options, "--", "awk", *variables, program], check=True, text=True,
                             input="".join(json.dumps(row) + "\n" for row in problem.rows), stdout=subprocess.PIPE)
    return list(map(json.loads, printed.stdout.splitlines()))


def by_scipy(problem):
    """The values and the passes. The scale runs from 1 to 2, since SciPy's steps are relative."""
    low, high = np.log(problem.bounds).T
    passes = 0

    def values_at(x):
        return np.exp(low + (x - 1) * (high - low))

    def errors(x):
        nonlocal passes
        passes += 1
        return problem.errors(values_at(x))

    step = STEP_OVER_STAIRS if UNITS in problem.bounds else None
    found = least_squares(errors, 1 + (np.log(problem.start) - low) / (high - low), bounds=(1, 2), diff_step=step)
    return values_at(found.x), passes


def race(kind, seeds):
    excess, passes, covered = [], collections.Counter(), []
    for size, noise, seed in itertools.product(SIZES, NOISES, range(seeds)):
        problem = Problem(kind, size, noise, seed)
        ours, (theirs, their_passes) = by_simfit(problem), by_scipy(problem)
        factor = problem.error_factor([record["value"] for record in ours])
        assert math.isclose(factor, ours[0]["error_factor"], rel_tol=1e-9), (kind, size, noise, seed)
        excess.append(100 * (factor / problem.error_factor(theirs) - 1))
        passes.update(ours=ours[0]["runs"], theirs=their_passes)
        covered += [record["ci_low"] <= value <= record["ci_high"] for record, value in zip(ours, problem.planted)]
    ratio, coverage = passes["ours"] / passes["theirs"], 100 * statistics.mean(covered)
    print(f"  {kind:8} {len(excess):4} {statistics.mean(excess):+8.2f}% {max(excess):+8.2f}%"
          f" {passes['ours'] / len(excess):7.0f} {ratio:7.2f} x {coverage:7.1f}%", flush=True)
    return max(excess) <= 1 and ratio <= 1.5 and coverage >= 90


def demo():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([DEMO, "--fit", "--output-dir", folder], check=True, capture_output=True)
        found = json.loads(Path(folder, "fit.ndjson").read_text().splitlines()[0])
    print("  the demo: error factor {start_error_factor:.3f} before, {error_factor:.3f} fitted,"
          " {holdout_error_factor:.3f} with each model left out, in {runs} passes".format(**found))
    return all(found[name] <= limit for name, limit in COARSE_GRID.items())


def fit(seeds=5):
    print("simfit, against SciPy's least_squares\n  kind     fits  error: mean   worst  passes  of SciPy's  covered")
    return all([*(race(kind, seeds) for kind in ("smooth", "joint", "kinked", "rounded", "integer")), demo()])


if __name__ == "__main__":
    sys.exit(0 if fit(*map(int, sys.argv[1:])) else 1)
