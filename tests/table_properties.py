"""usage: table_properties.py worsening|identity. Properties of random tables, in each format that bench2json reads."""
import csv
import io
import json
import random
import subprocess
import sys

import openpyxl

IDENTITY = "name test model section hardware batch mode package case layer op run level".split()
NAMES = ["name", "Benchmark", "Algorithm", "Engine", "Model"]
KEYS = {"Threads": [1, 2, 8], "compiler": ["gcc", "clang"], "Matrix size": [64, 1000, 1313], "Device": ["A100", "H100"],
        "N": [10, 777]}
# Each with the factor that makes it a fifth worse. Where nothing says which way that is, either must fail.
MEASURED = {"time_ms": 1.2, "Throughput (MB/s)": 0.8, "Peak memory (KB)": 1.2, "range_query_ms": 1.2, "ram_gb": 1.2,
            "accuracy": 0.8, "Ours": 1.2, "Baseline": 1.2, "swaps": 1.2, "95%": 1.2, "ratio": 0.8, "count": 1.2,
            "size": 1.2, "ci_time_s": 1.2, "Speedup": 0.8, "elapsed": 1.2, "Geomean": 1.2, "fps": 0.8}


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def as_markdown(rows):
    return "".join("|" + "|".join(map(str, row)) + "|\n" for row in [rows[0], ["-"] * len(rows[0]), *rows[1:]])


def as_html(rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows) + "</table>"


def as_aligned(rows):
    return "".join("".join(f"{cell:<20}" for cell in row) + "\n" for row in rows)


def as_json(rows):
    return json.dumps([dict(zip(rows[0], row)) for row in rows[1:]], indent=1)


def as_ndjson(rows):
    return "".join(json.dumps(dict(zip(rows[0], row))) + "\n" for row in rows[1:])


def as_workbook(rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


FORMATS = [as_csv, as_markdown, as_html, as_aligned, as_json, as_ndjson, as_workbook]


def run(command, given):
    given = given.encode() if isinstance(given, str) else given
    return subprocess.run(["bash", "-o", "pipefail", "-c", command], input=given, capture_output=True)


def records(given):
    result = run("bench2json | tee records", given)
    assert result.returncode == 0, (given, result.stderr)
    return [{field: value for field, value in json.loads(line).items() if field != "line"}
            for line in result.stdout.splitlines()]


def random_table(rng):
    """Rows under a header, and the measured columns. Keys stand before the results, or after them if they are text."""
    keys = rng.sample(sorted(KEYS), rng.randint(0, 3))
    late = [key for key in keys if key == "compiler" and rng.random() < 0.5]
    measured = list(dict.fromkeys(rng.sample(sorted(MEASURED), rng.randint(1, 3)) + ["time_ms"]))
    rng.shuffle(measured)
    header = [rng.choice(NAMES)] + [key for key in keys if key not in late] + measured + late
    tests = {(rng.choice("abc"), *(rng.choice(KEYS[key]) for key in keys)) for _ in range(6)}
    rows = []
    for name, *values in sorted(tests):
        cells = {header[0]: name, **dict(zip(keys, values))}
        cells.update({column: rng.choice([100, 512, rng.randint(1000, 9999) / 8]) for column in measured})
        rows.append([cells[column] for column in header])
    return header, rows, measured


def worsening(rng):
    header, rows, measured = random_table(rng)
    expected = records(as_csv([header, *rows]))
    for write in FORMATS:
        assert records(write([header, *rows])) == expected, (write.__name__, header)
        gate = "bench2json | joincorr records | benchgate"
        assert run(gate, write([header, *rows])).returncode == 0, (write.__name__, header)
        for column in measured:
            worse = [[cell * MEASURED[column] if name == column else cell for name, cell in zip(header, row)]
                     for row in rows]
            assert run(gate, write([header, *worse])).returncode == 1, (write.__name__, header, column)


def identity(rng):
    header, rows, _ = random_table(rng)

    def identities(write, some):
        found = records(write([header, *some]))
        assert len(found) == len(some), (write.__name__, header, some)
        return {tuple(row): [record.get(field) for field in IDENTITY] for row, record in zip(some, found)}

    for write in FORMATS:
        whole = identities(write, rows)
        for count in 1, rng.randint(1, len(rows)):
            for row, found in identities(write, rng.sample(rows, count)).items():
                assert found == whole[row], (write.__name__, header, row)


for seed in range(int(sys.argv[2]) if len(sys.argv) > 2 else 12):
    {"worsening": worsening, "identity": identity}[sys.argv[1]](random.Random(seed))
