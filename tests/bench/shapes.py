"""Each tool at a size and at ten times that size, in each dimension in which its input can grow."""
import random
import statistics

import data
from measure import RUNS, once

MOST_GROWTH = 15


def records(name, n, make):
    return data.written(f"{name}-{n}", data.ndjson(make(n)))


def noisy(level=100.0):
    return round(level * RANDOM.lognormvariate(0, 0.03), 3)


RANDOM = random.Random(4)


def own_arms(n):
    return ({"name": f"t{i}", "arm": arm, "cycles": 1} for i in range(n) for arm in ("control", f"a{i}"))


def many_metrics(n):
    return ({"name": "t", "arm": arm, **{f"m{i}_us": noisy() for i in range(n)}} for arm in "ab" for _ in range(10))


def many_rounds(n):
    return ({"arm": arm, "round": i, "time_us": noisy()} for i in range(n) for arm in "ab")


def many_arms(n):
    return ({"arm": f"a{i}", "time_us": noisy()} for i in range(n))


def many_levels(n):
    return ({"arm": arm, "level": i, "time_us": noisy()} for i in range(n) for arm in "ab")


def metric_names(n):
    return ({"name": f"t{i}", f"m{i}_us": 1} for i in range(n))


def wide(n):
    return ({"name": f"t{row}", **{f"m{i}_us": noisy() for i in range(n)}} for row in range(10))


def layers(n):
    return ({"test": f"t{i // 100}", "layer": f"l{i}", "op": f"o{i % 37}", "cycles": i + 1} for i in range(n))


def judged(n):
    for i in range(n):
        ratio = noisy(1)
        yield {"name": f"t{i}", "metric": "time_us", "better": "lower", "baseline": 100, "candidate": 100 * ratio,
               "ratio": ratio, "change_pct": 100 * ratio - 100, "match": "both", "reason": "held against 5%",
               "verdict": "regression" if ratio > 1.05 else "pass"}


def history(series, points):
    return data.written(f"history-{series}-{points}", data.ndjson(
        {"name": f"t{s}", "commit": f"c{p}", "time_us": noisy(100 if p < points // 2 else 120)}
        for p in range(points) for s in range(series)))


def rules(n):
    lines = (f"  - {{name: case_{i:07}, max_regression: 50}}\n" for i in range(n))
    return data.written(f"rules-{n}.yaml", ["rules:\n", *lines])


def pattern_rules(n):
    lines = (f"  - {{name: '*_{i:07}*', max_regression: 50}}\n" for i in range(n))
    return data.written(f"pattern-rules-{n}.yaml", ["rules:\n", *lines])


def known(n):
    lists = {"accept": "name: t{}, commit: c10", "rename": "from: t{0}, to: t{0}", "removed": "name: '*t{}x'"}
    return data.written(f"known-{n}.yaml", (
        f"{key}:\n" + "".join(f"  - {{{entry.format(i)}}}\n" for i in range(n)) for key, entry in lists.items()))


def paragraphs(n):
    return data.written(f"paragraphs-{n}.md", ["A word.\n\n"] * n + ["| Name | Time (ms) |\n|-|-|\n| a | 1 |\n"])


def twice(path):
    return [path, path]


def on(command, make):
    return lambda n: [*command.split(), records(make.__name__, n, make)]


def on_comparisons(command):
    return lambda n: [*command.split(), data.comparisons(n)]


# What grows, the command for a size, and the smaller size.
SHAPES = [
    ("rows", lambda n: ["md2metrics", data.page(n)], 5000),
    ("paragraphs", lambda n: ["md2metrics", paragraphs(n)], 20_000),
    ("bytes", lambda n: ["gvsoc2json", data.log(n)], 100),
    ("rows", lambda n: ["bench2json", data.table(n)], 100_000),
    ("jobs", lambda n: ["simrun", "-q", "-j2", data.rows(n), "--", "echo", "{}"], 300),
    ("rounds", lambda n: ["devbench", "-r", str(n), "true"], 50),
    ("tests", lambda n: ["abtest", "-q", data.samples(n)], 100),
    ("tests, each with its own arm", on("abtest -q", own_arms), 2000),
    ("metrics", on("abtest -q", many_metrics), 1600),
    ("rounds", on("abtest -q", many_rounds), 40_000),
    ("arms", on("abtest -q", many_arms), 10_000),
    ("levels", on("abtest -q", many_levels), 10_000),
    ("rows", lambda n: ["joincorr", data.measurements(n, 0), data.measurements(n, 1)], 100_000),
    ("metric names", lambda n: ["joincorr", *twice(records("metric_names", n, metric_names))], 1600),
    ("fields", lambda n: ["joincorr", *twice(records("wide", n, wide))], 1600),
    ("groups of --stats", lambda n: ["joincorr", "--stats", "--by", "name", *twice(data.measurements(n, 0))], 10_000),
    ("rules and tests", lambda n: ["benchgate", "-q", "--rules", rules(n), data.comparisons(n)], 4000),
    ("patterns and tests", lambda n: ["benchgate", "-q", "--rules", pattern_rules(n), data.comparisons(n)], 4000),
    ("known entries and series", lambda n: ["steptest", "-q", "--known", known(n), history(n, 20)], 1000),
    ("rows", on("rollup", layers), 100_000),
    ("metrics", on("rollup", wide), 1600),
    ("series", lambda n: ["steptest", "-q", history(n, 200)], 100),
    ("points", lambda n: ["steptest", "-q", history(100, n)], 200),
    ("rows", lambda n: ["json2xlsx", data.rows(n)], 10_000),
    *(("rows", on_comparisons(tool), 100_000)
      for tool in ("trendtest -y ratio --by metric", "geomean", "holm", "benchgate -q", "json2md", "json2csv")),
    *(("judged rows", on(tool, judged), 5000)
      for tool in ("json2md", "json2txt", "json2junit", "json2svg", "json2html")),
    *(("samples", on(tool, many_rounds), 20_000) for tool in ("json2txt", "json2svg", "json2html")),
    *(("arms", on(tool, many_arms), 1000) for tool in ("json2txt", "json2svg", "json2html")),
    *(("columns", on(tool, wide), 1600) for tool in ("json2txt", "json2html")),
    *(("series", lambda n, tool=tool: [tool, "-q", history(n, 200)], 100) for tool in ("json2txt", "json2html")),
]


def scaling():
    print(f"time for ten times the input (at most {MOST_GROWTH})")
    for what, command, size in SHAPES:
        turns = [[once(command(n)) for n in (size, 10 * size)] for _ in range(RUNS)]
        small, large = (statistics.median(seconds for seconds, _ in runs) for runs in zip(*turns))
        remark = "  TOO STEEP" if large > MOST_GROWTH * small else ""
        peak = max(megabytes for _, (_, megabytes) in turns)
        print(f"  {command(size)[0]:10} {what:30} {large / small:5.1f} x {large:6.2f} s {peak:6.0f} MB{remark}")
