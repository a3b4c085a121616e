"""usage: run.py FOLDER [JOB...]. Runs the benchmarks, beside each peer that is installed."""
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import data
from measure import RUNS, csv_cells, field, is_installed, medians_by_devbench, once, race, sheet_cells
from shapes import scaling

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "examples"
MILLION = 1_000_000


def duckdb(query):
    return ["duckdb", "-c", f"COPY ({query}) TO '/dev/stdout' (FORMAT json)"]


def pandas(job, path):
    return [sys.executable, str(HERE / "peers.py"), job, path]


def shell(command):
    return subprocess.run(["bash", "-o", "pipefail", "-c", command], stdout=subprocess.PIPE, check=True).stdout


def geomean():
    path = data.comparisons(MILLION)
    race("geomean --by, 1M records", ["geomean", "--by", "section", path], {
        "DuckDB": duckdb(f"SELECT section, geomean(ratio) AS geomean FROM read_ndjson('{path}') GROUP BY section"),
        "Miller": ["mlr", "--jsonl", "put", "$l = log($ratio)", "then", "stats1", "-a", "mean", "-f", "l",
                   "-g", "section", "then", "put", "$geomean = exp($l_mean)", path],
        "jq": ["jq", "-nc", "reduce inputs as $r ({}; .[$r.section] |= [.[0] + ($r.ratio | log), .[1] + 1])"
               " | to_entries[] | {section: .key, geomean: (.value[0] / .value[1] | exp)}", path],
        "pandas": pandas("geomean", path),
    }, field("section", "geomean"))


def joincorr():
    old, new = data.measurements(MILLION, 0), data.measurements(MILLION, 1)
    query = f"""
        SELECT name, hardware, batch, 'cycles' AS metric, 'lower' AS better,
            a.cycles AS baseline, b.cycles AS candidate,
            b.cycles / a.cycles AS ratio, (b.cycles - a.cycles) / a.cycles * 100 AS change_pct,
            CASE WHEN b.cycles IS NULL THEN 'baseline_only' WHEN a.cycles IS NULL THEN 'candidate_only'
                ELSE 'both' END AS match,
            a.status AS baseline_status, b.status AS candidate_status
        FROM read_ndjson('{old}') a FULL JOIN read_ndjson('{new}') b USING (name, hardware, batch)"""
    race("joincorr, 1M by 1M, shuffled", ["joincorr", "--metric", "cycles", old, new], {"DuckDB": duckdb(query)},
         field("name", "ratio"))


def holm():
    path = data.comparisons(MILLION)
    race(f"holm, 1M records ({os.path.getsize(path) / 2**20:.0f} MB)", ["holm", path], {"DuckDB": duckdb(f"""
        SELECT * EXCLUDE (place, rank),
            least(1, max(p * (family_size - rank + 1)) OVER (ORDER BY rank)) AS p_adj, p_adj <= 0.05 AS reject
        FROM (SELECT *, row_number() OVER (ORDER BY p) AS rank, count(*) OVER () AS family_size
              FROM (SELECT *, row_number() OVER () AS place FROM read_ndjson('{path}')))
        ORDER BY place""")}, field("name", "p_adj"))


def abtest():
    path = data.samples(1000)
    race("abtest, 1,000 groups of 2 x 500", ["abtest", "-q", path], {"pandas": pandas("abtest", path)},
         field("name", "p"))


def json2csv():
    path = data.comparisons(MILLION)
    race("json2csv, 1M records", ["json2csv", path], {"Miller": ["mlr", "--ijsonl", "--ocsv", "cat", path]}, csv_cells)


def json2xlsx():
    path = data.rows(100_000)
    race("json2xlsx, 1M cells", ["json2xlsx", path], {"openpyxl": pandas("xlsx", path)}, sheet_cells)


def gvsoc2json():
    path = data.log(1000)
    lines = "Checksum (final|in/out Layer) :|num_cycles:|MACs:"
    race("gvsoc2json, a 1 GB log", ["gvsoc2json", path], {"grep -cE": ["grep", "-cE", lines, path]},
         lambda: {"ran": True})
    assert json.loads(shell(f"gvsoc2json {path}"))["cycles"] == 123456


def simrun():
    path = data.rows(1000)
    data.written("numbers", (f"{n}\n" for n in range(1000)))
    race("simrun, 1,000 trivial jobs", ["simrun", "-q", "-j2", path, "--", "echo", "{}"],
         {"xargs -P2": ["xargs", "-P2", "-n1", "echo"]}, lambda: {"jobs": len(open("output").readlines())},
         stdin="numbers")


def startup():
    one, page = data.comparisons(1), data.page(80)
    data.written("two", data.ndjson({"arm": arm, "time_us": 1} for arm in "ab"))
    filters = "trendtest -y p", "geomean", "holm", "benchgate --max-regression 99", "json2md", "json2csv", "json2xlsx"
    commands = [f"md2metrics {page}", f"gvsoc2json {data.log(0)}", f"bench2json {data.table(1)}",
                "joincorr --on arm two two", "abtest two", *(f"{tool} {one}" for tool in filters)]
    print(f"start-up, over cat (the page has {os.path.getsize(page) // 1000} kB)")
    for command, ratio in zip(commands, medians_by_devbench(f"cat {page}", *commands)):
        print(f"  {command.split()[0]:10} {ratio:5.2f} x")


def devbench():
    alarms = sum(json.loads(shell("devbench true true | abtest"))["p"] < 0.05 for _ in range(100))
    print(f"devbench\n  true against itself: p < 0.05 in {alarms} of 100")
    if is_installed(["hyperfine"]):
        turns = [(json.loads(shell("devbench -r 1 -s 100 -w 10 true | jq -s 'map(.time_us) | sort[50]'")),
                  json.loads(shell("hyperfine -N -r 100 -w 10 --export-json h.json true >/dev/null 2>&1;"
                                   "jq '.results[0].median * 1e6' h.json")))
                 for _ in range(30)]
        ours, theirs = map(statistics.median, zip(*turns))
        print(f"  median for true: {ours:.0f} us, {ours / theirs:.2f} x that of hyperfine -N")


def pytorch():
    data.pytorch("pytorch8", 8)
    data.pytorch("pytorch9", 9)
    seconds = statistics.median(once([f"{EXAMPLES}/pytorch/compare", "--generate-markdown"])[0] for _ in range(RUNS))
    print(f"pytorch-compare, 2,000 cases a mode a side: {seconds:.2f} s")


def telemetry():
    start = time.perf_counter()
    shell(f"rm -rf telemetry; '{EXAMPLES}/telemetry/suite' --phase local --output-dir telemetry 2>telemetry.log")
    print(f"telemetry-suite --phase local: {time.perf_counter() - start:.0f} s")
    results = json.loads(Path("telemetry/telemetry_analysis_local.json").read_text())["results"]
    for mode in ("full", "mmio-only"):
        verdicts = [result["verdict"] for result in results if result["arm"] == mode and result["p"]]
        print(f"  {mode}: a regression in {verdicts.count('regression')} of {len(verdicts)} configurations")


def steps():
    subprocess.run([sys.executable, HERE / "steps.py", "."], check=True)


def history():
    subprocess.run([sys.executable, HERE / "history.py"], check=True)


def profiles():
    subprocess.run([sys.executable, HERE / "profiles.py"], check=True)


def fit():
    subprocess.run([sys.executable, HERE / "fit.py"], check=True)


JOBS = [geomean, joincorr, holm, abtest, json2csv, json2xlsx, gvsoc2json, simrun, startup, scaling, devbench, pytorch,
        telemetry, steps, history, profiles, fit]

Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
os.chdir(sys.argv[1])
sys.stdout.reconfigure(line_buffering=True)
for job in [{job.__name__: job for job in JOBS}[name] for name in sys.argv[2:]] or JOBS:
    job()
