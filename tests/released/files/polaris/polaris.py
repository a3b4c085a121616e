"""A stand-in for Polaris's command line, with its traps.

A job's score is size * bs, doubled on n300. A "broken" setting fails the whole batch; a "silent" one, like an
unknown device, leaves the job out of the summary and exits 0. With REPLAY set, scores come from that summary.
"""
import argparse
import json
import os
from pathlib import Path

parser = argparse.ArgumentParser()
for flag in ("-w", "-a", "-m", "-o", "-s", "--filterarch"):
    parser.add_argument(flag, required=True)
args = parser.parse_args()
assert Path("polaris.py").exists() and Path(args.a).exists() and Path(args.m).exists()

jobs = [(workload["name"], instance, settings) for workload in json.loads(Path(args.w).read_text())["workloads"]
        for instance, settings in workload["instances"].items()]
with open("calls", "a") as calls:
    call = {"device": args.filterarch, "mapping": Path(args.m).name, "jobs": [job[2] for job in jobs]}
    print(json.dumps(call), file=calls)
print("INFO loading workloads")
if any(settings.get("broken") for _, _, settings in jobs):
    raise ValueError("no such layer")

if "REPLAY" in os.environ:
    rows = json.loads(Path(os.environ["REPLAY"]).read_text())["summary"]
else:
    rows = [{"devname": args.filterarch, "wlname": name, "wlinstance": instance, "bs": settings["bs"],
             "perf_projection": settings["size"] * settings["bs"] * (2 if args.filterarch == "n300" else 1),
             "ideal_throughput": float("inf"), "fits_device": settings["bs"] < 100}
            for name, instance, settings in jobs if not settings.get("silent")]
summary = Path(args.o, args.s, "SUMMARY")
summary.mkdir(parents=True)
(summary / "study-summary.json").write_text(json.dumps({"summary": rows}, indent=4))
