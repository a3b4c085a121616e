"""usage: profiles.py. Times prof2json beside callgrind_annotate and a stack collapser, and on ten times the input."""
import json
import random
import re
import statistics
import subprocess
import sys
from pathlib import Path

import data
from measure import RUNS, once, race

SAMPLES, FUNCTIONS = 200000, 5000
COLLAPSER = r"""
if (/^\S/) { ($period) = /(\d+) \S+: *$/; @stack = () }
elsif (/^\s+\w+ (.+?)(\+0x\w+)? \(/) { unshift @stack, $1 }
else { $cost{join ";", @stack} += $period }
END { print "$_ $cost{$_}\n" for keys %cost }"""


def samples(count):
    draw = random.Random(1)
    stacks = ["".join(f"\t{4096 * f:16x} project::module::function_{f}+0x1f (/usr/local/bin/program)\n"
                      for f in draw.sample(range(FUNCTIONS), draw.randint(4, 24))) for _ in range(2 * FUNCTIONS)]
    for number in range(count):
        yield f"program 4242 [001] {1000 + number / 4000:.6f}:     250000 cycles: \n{draw.choice(stacks)}\n"


def total(field):
    def read():
        text = Path("output").read_text()
        if text.startswith("{"):
            return {"total": sum(json.loads(line)[field] for line in text.splitlines())}
        if "PROGRAM TOTALS" in text:
            return {"total": int(re.search(r"([\d,]+) .*PROGRAM TOTALS", text)[1].replace(",", ""))}
        return {"total": sum(int(line.split()[-1]) for line in text.splitlines())}
    return read


subprocess.run(["valgrind", "-q", "--tool=callgrind", "--dump-instr=yes", "--callgrind-out-file=callgrind.out",
                sys.executable, "-c", "import argparse, decimal, json, sqlite3"], check=True)
race("prof2json, Callgrind's profile of Python", ["prof2json", "callgrind.out"],
     {"annotate": ["callgrind_annotate", "--auto=no", "callgrind.out"]}, total("instructions"))
short, long = (data.written(f"script-{count}", samples(count)) for count in (SAMPLES // 10, SAMPLES))
race(f"prof2json, {SAMPLES:,} stacks of perf's", ["prof2json", long], {"Perl": ["perl", "-ne", COLLAPSER, long]},
     total("cycles"))
runs = [[once(["prof2json", path]) for _ in range(RUNS)] for path in (short, long)]
(few, few_mb), (many, many_mb) = (map(statistics.median, zip(*side)) for side in runs)
print(f"  ten times the stacks take {many / few:.1f} times as long, in {many_mb:.1f} MB for {few_mb:.1f}")
