"""usage: agreement.py [STUDIES]. How often the interval of joincorr --stats holds a planted error factor."""
import json
import math
import random
import subprocess
import sys
import tempfile

STUDIES = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
BOUND = 93


def student(draw):
    return draw.gauss(0, 1) / math.sqrt(draw.gammavariate(1.5, 2 / 3))


# A row's log ratio, and the mean of its size.
ERRORS = {
    "normal": (lambda draw: draw.gauss(0, 0.3), 0.3 * math.sqrt(2 / math.pi)),
    "biased": (lambda draw: draw.gauss(0.7, 0.1), 0.7),
    "Laplace": (lambda draw: draw.choice((-1, 1)) * draw.expovariate(4), 0.25),
    "t, 3 degrees": (lambda draw: 0.2 * student(draw), 0.2 * 2 * math.sqrt(3) / math.pi),
}


def coverage(kind, rows):
    error, mean = ERRORS[kind]
    draw = random.Random(f"{kind} {rows}")
    with tempfile.NamedTemporaryFile("w") as table:
        table.writelines(f'{{"test":"{study}","name":"{row}","a_us":1,"b_us":{math.exp(error(draw))}}}\n'
                         for study in range(STUDIES) for row in range(rows))
        table.flush()
        printed = subprocess.check_output(["joincorr", "--stats", "--by", "test", "-m", "a_us=b_us", *[table.name] * 2])
    found = list(map(json.loads, printed.splitlines()))
    return 100 * sum(one["error_factor_low"] <= math.exp(mean) <= one["error_factor_high"] for one in found) / STUDIES


print(f"the error factor's interval covers, with 10, 20, 50 and 200 rows (bound {BOUND}%)")
figures = {kind: [coverage(kind, rows) for rows in (10, 20, 50, 200)] for kind in ERRORS}
for kind, row in figures.items():
    print(f"  {kind:14}", *(f"{figure:6.1f}%" for figure in row))
sys.exit(0 if min(map(min, figures.values())) >= BOUND else 1)
