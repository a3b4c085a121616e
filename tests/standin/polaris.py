"""A stand-in for Polaris's command line, with its traps.

A job's score is size * bs, doubled on n300, over 1 + ramp_penalty / 100. A "broken" setting fails the whole batch; a
"silent" one, like an unknown device, leaves the job out of the summary and exits 0. With REPLAY set, scores come from
that summary.
"""
import argparse
import json
import os
from pathlib import Path

import yaml

parser = argparse.ArgumentParser()
for flag in ("-w", "-a", "-m", "-o", "-s", "--filterarch"):
    parser.add_argument(flag, required=True)
args = parser.parse_args()
assert Path("polaris.py").exists() and Path(args.a).exists() and Path(args.m).exists()

workloads, architecture = (yaml.safe_load(Path(path).read_text()) for path in (args.w, args.a))
jobs = [(workload["name"], instance, settings) for workload in workloads["workloads"]
        for instance, settings in workload["instances"].items()]
with open("calls", "a") as calls:
    call = {"device": args.filterarch, "mapping": Path(args.m).name, "jobs": [job[2] for job in jobs]}
    print(json.dumps(call, default=str), file=calls)
print("INFO loading workloads")
print(os.environ.get("POLARIS_SAYS", ""))
for block in architecture["ipblocks"]:
    if "transfer_rate_GTs" in block:
        assert abs(block["transfer_rate_GTs"] - block.get("freq_MHz", 0) * 0.016) < 1e-6
if any(settings.get("broken") for _, _, settings in jobs):
    raise ValueError("no such layer")


def simulate(name, instance, settings):
    device = next(device for package in architecture["packages"] for device in package["instances"]
                  if device["name"] == args.filterarch)
    ramp = device["ipgroups"][0]["ramp_penalty"]
    if ramp % 1:
        raise ValueError("cycles must be whole, as in Polaris's summary")
    score = settings["size"] * settings["bs"] * (2 if args.filterarch == "n300" else 1) / (1 + ramp / 100)
    statistics = Path(args.s, "STATS", f"{args.filterarch}-TTSIM-{name}-{instance}-opstats.json")
    Path(args.o, statistics.parent).mkdir(parents=True, exist_ok=True)
    ops = json.loads(Path("opstats.json").read_text())
    batch = settings.get("fixed", settings["bs"])
    ops["operatorstats"][0]["input_tensors"] = f"x[{batch}x3x224]:float32;w[2x16]:float32"
    Path(args.o, statistics).write_text(json.dumps({**ops, "devname": args.filterarch, "batch": settings["bs"]}))
    return {"devname": args.filterarch, "wlname": name, "wlinstance": instance, "bs": settings["bs"],
            "perf_projection": score, "ideal_throughput": float("inf") if name.startswith("Wren") else 1.25 * score,
            "fits_device": settings["bs"] < 100, "stat_filename": str(statistics)}


if "REPLAY" in os.environ:
    rows = json.loads(Path(os.environ["REPLAY"]).read_text())["summary"]
else:
    rows = [simulate(*job) for job in jobs if not job[2].get("silent")]
summary = Path(args.o, args.s, "SUMMARY")
summary.mkdir(parents=True)
(summary / "study-summary.json").write_text(json.dumps({"summary": rows}, indent=4))
