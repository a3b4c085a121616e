"""usage: properties.py NAME. Checks one property of the tools on seeded random input."""
import csv
import html
import io
import gzip
import json
import math
import random
import re
import subprocess
import sys
from pathlib import Path

from markdown_it import MarkdownIt

PIECES = ["a", "Zq", "é", "很", "😀", " ", ",", ";", "|", '"', "'", "\\", "*", "_", "`", "<b>", "&amp;", "[x](y)",
          "=", "-", "~~", "7", "#", "$"]


def run(*argv, text=""):
    return subprocess.run(argv, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout.decode()


def ndjson(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def parse(text):
    return [json.loads(line) for line in text.split("\n")[:-1]]


def word(rng, extra=()):
    return "".join(rng.choices(PIECES + list(extra), k=rng.randint(1, 6)))


def number(rng):
    return rng.choice([rng.randrange(-10**19, 10**19), rng.uniform(-1, 1) * 10.0 ** rng.randint(-12, 12), 0])


def csv_round_trip(rng):
    # A blank name stands for the one above it.
    names = [word(rng, ["\n", "\r\n", "\t"]) for _ in range(rng.randint(1, 20))]
    names = {name.strip(): name for name in ["first", *names] if name.strip()}.values()
    records = [{"name": name, "time_us": number(rng), "warm": rng.random() < 0.5,
                "peak_kb": rng.choice([None, number(rng)])} for name in names]
    text = run("json2csv", text=ndjson(records))
    assert [len(row) for row in csv.reader(io.StringIO(text, newline=""))] == [4] * (len(records) + 1)
    assert parse(run("bench2json", text=text)) == [
        {**record, "source": "stdin", "case": f"warm={str(record['warm']).lower()}"} for record in records], text


def markdown_round_trip(rng):
    records = [{"name": f"{word(rng)}x{i}", "time_us": number(rng), "fps": number(rng)}
               for i in range(rng.randint(1, 20))]
    text = run("json2md", "--digits", "0", text=ndjson(records))
    back = [{key: record[key] for key in records[0]} for record in parse(run("md2metrics", "--strict", text=text))]
    assert back == [{**record, "name": " ".join(record["name"].split())} for record in records], text


def markdown_renders(rng):
    texts = [f"x{word(rng)}x" for _ in range(20)]
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(
        run("json2md", text=ndjson({"text": text, "n": 1} for text in texts)))
    cells = re.findall(r"<td>(.*)</td>", re.sub("</?code>", "", page))
    assert not any("<" in cell for cell in cells) and list(map(html.unescape, cells)) == texts, page


def measurements(rng):
    return [{"name": f"n{i}", "cycles": rng.lognormvariate(5, 3)} for i in range(60) if rng.random() < 0.8]


def swapped_join(rng):
    Path("a").write_text(ndjson(measurements(rng)))
    Path("b").write_text(ndjson(measurements(rng)))
    forward, backward = ({r["name"]: r for r in parse(run("joincorr", *files))} for files in ("ab", "ba"))
    opposite = {"both": "both", "baseline_only": "candidate_only", "candidate_only": "baseline_only"}
    assert forward.keys() == backward.keys()
    for name, record in forward.items():
        assert backward[name]["match"] == opposite[record["match"]]
        assert record["match"] != "both" or math.isclose(record["ratio"] * backward[name]["ratio"], 1, rel_tol=1e-15)


def alike(a, b):
    return a.keys() == b.keys() and all(
        math.isclose(a[k], b[k], rel_tol=1e-9) if isinstance(a[k], float) else a[k] == b[k] for k in a)


def any_order(rng):
    Path("base").write_text(ndjson(measurements(rng)))
    samples = [{"name": name, "arm": arm, "round": n // 2, "time_us": rng.uniform(90, 110)}
               for name in "xy" for arm in ("control", "b") for n in range(16)]
    cases = [(["joincorr", "base"], measurements(rng)), (["joincorr", "--stats", "base"], measurements(rng)),
             (["geomean", "-f", "cycles"], measurements(rng)), (["abtest"], samples),
             (["trendtest", "-x", "round", "-y", "time_us"], samples[:16:2]),
             (["holm"], [{"name": str(i), "p": round(rng.random() ** 4, 3)} for i in range(30)])]
    for argv, records in cases:
        before, after = (sorted(parse(run(*argv, text=ndjson(order))), key=lambda r: r.get("name", ""))
                         for order in (records, rng.sample(records, len(records))))
        assert before and len(before) == len(after) and all(map(alike, before, after)), argv


def any_chunks(rng):
    """The tools read 64 kB at a time; the padding moves that boundary through every kind of token."""
    record = {"name": 'é😀\\"很', "x": -1.25e-7, "on": False, "more": [None, {"k": "😀"}], "p": 0.5}
    text = " " * rng.randint(0, 300)
    text += json.dumps([record] * 1500, ensure_ascii=rng.random() < 0.3, indent=rng.choice([None, 1]))
    encodings = "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"
    saved = rng.choice([text.encode(), *(f"\ufeff{text}".encode(name) for name in encodings)])
    Path("in").write_bytes(rng.choice([saved, gzip.compress(saved)]))
    assert parse(run("holm", "in")) == [{**record, "p_adj": 1, "reject": False, "family_size": 1500}] * 1500


for seed in range(30):
    globals()[sys.argv[1]](random.Random(seed))
