"""Holds md2metrics against the published pages and snapshots, read here without any of its code.

usage: published.py page FILE | snapshot OURS THEIRS
"""
import json
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import yaml

FIELDS = {"t/s/u": "tokens_per_sec_per_user", "t/s": "tokens_per_sec", "fps": "fps", "sen/s": "sentences_per_sec",
          "sen/sec": "sentences_per_sec", "sentence/sec": "sentences_per_sec", "image/sec": "images_per_sec",
          "sec/image": "sec_per_image", "sec/img": "sec_per_image", "frame/sec (fps)": "fps", "top-1 (%)": "top_1_pct",
          "top-5 (%)": "top_5_pct", "speed (t/s/u)": "tokens_per_sec_per_user"}
NUMBER = r"(\d[\d,]*(?:\.\d+)?)"


def cells(line):
    line = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", line).replace("<br>", " ")
    return [" ".join(cell.split()) for cell in line.strip().strip("|").split("|")]


def quantities(header, cell, model):
    """The fields that one cell should give."""
    prefix = next((word + "_" for word in ("target", "device") if header.startswith(word)), "")
    found = [(Decimal(n.replace(",", "")), unit) for n, unit in re.findall(NUMBER + r" *(t/s/u|t/s|ms|s)?", cell)]
    if "ttft" in header or "first token" in header:
        return {"ttft_ms": n * (1000 if unit == "s" or "(s)" in header else 1) for n, unit in found}
    if header.startswith("token/s/u"):
        return {"time_us": found[0][0] * 1000, FIELDS["t/s/u"]: found[1][0]} if len(found) == 2 else {}
    if "throughput" in header or header == "target":
        stated = re.search(r"\((fps|sen/s|t/s|sec/img)\)", model)
        usual = stated[1] if stated else "fps" if model.startswith("ResNet") else "t/s/u"
        return {prefix + FIELDS[unit or usual]: n for n, unit in found}
    field = FIELDS.get(header.removeprefix("target "))
    return {prefix + field: n for n, _ in found} if field else {}


def expected_rows(path):
    lines = Path(path).read_text().splitlines() + [""]
    for number, line in enumerate(lines[:-1]):
        if not line.startswith("|") or re.match(r"\|[ :]*-", line) and not re.search(r"\w", line):
            continue
        if re.fullmatch(r"[|:\- ]+", lines[number + 1]) and "-" in lines[number + 1]:
            headers = [header.lower() for header in cells(line)]
            continue
        row = dict(zip(headers, cells(line)))
        values = {k: float(v) for h, cell in row.items() for k, v in quantities(h, cell, row.get("model", "")).items()}
        if values:
            yield number + 1, row, values


def page(path):
    output = subprocess.run(["md2metrics", "-q", path], stdout=subprocess.PIPE, check=True).stdout
    records = {record["line"]: record for record in map(json.loads, output.splitlines())}
    rows = list(expected_rows(path))
    assert rows and [line for line, _, _ in rows] == list(records), path
    for line, row, values in rows:
        record = records[line]
        measured = {k: v for k, v in record.items()
                    if isinstance(v, (int, float)) and not re.search("batch|score|line|length", k)}
        assert measured == values, (path, line, measured, values)
        assert str(record.get("batch")) == row.get("batch", "") or record.get("batch") is None and not row.get("batch")
        assert record.get("hardware") == row.get("hardware", row.get("device", record.get("hardware")))
        assert row["model"].startswith(record["model"]) if "model" in row else record.get("model") or record["name"]
    print(len(rows))


def load_snapshot(folder):
    return {path.name: [{k: " ".join(v.split()) if isinstance(v, str) else (type(v), v) for k, v in row.items()}
                        for row in yaml.safe_load(path.read_text())] for path in Path(folder).glob("tensix*")}


def snapshot(ours, theirs):
    assert load_snapshot(ours) == load_snapshot(theirs) != {}


globals()[sys.argv[1]](*sys.argv[2:])
