"""usage: steps.py [SERIES [SEED]]. Feeds steptest simulated histories, and holds its error rates against the bounds.

SERIES is the number for each figure and kind of noise. Under 400, each bound is widened by two standard errors.
Noise is 3% of the level. A step is found if one is reported within 2 points of it.
"""
import json
import math
import random
import subprocess
import sys

FULL = 400
SERIES = int(sys.argv[1]) if len(sys.argv) > 1 else FULL
SEED = sys.argv[2] if len(sys.argv) > 2 else "1"
LEVEL, SIGMA, LENGTH, TOLERANCE = 100, 3, 200, 2


def independent(draw_one):
    return lambda draw, n: [draw_one(draw) for _ in range(n)]


def wandering(carry):
    def noise(draw, n):
        values = [draw.gauss(0, 1)]
        while len(values) < n:
            values.append(carry * values[-1] + draw.gauss(0, math.sqrt(1 - carry ** 2)))
        return values
    return noise


# Each has a standard deviation of 1; with spikes, that is of the other points.
NOISES = {
    "Gaussian": independent(lambda d: d.gauss(0, 1)),
    "heavy-tailed": independent(lambda d: d.gauss(0, 1) / math.sqrt(d.gammavariate(1.5, 2))),
    "two modes": independent(lambda d: d.gauss(1.4 if d.random() < 0.3 else -0.6, 0.4)),
    "spikes": independent(lambda d: d.gauss(0, 1) + (d.uniform(5, 15) if d.random() < 0.03 else 0)),
    "AR(1) 0.5": wandering(0.5),
    "AR(1) 0.8": wandering(0.8),
}


def simulate(title, plan, noises=NOISES.values(), count=SERIES, length=LENGTH):
    """`plan` draws a series' steps, as {place: size in standard deviations}."""
    draw, histories = random.Random(f"{SEED} {title}"), []
    for noise in noises:
        for _ in range(count):
            steps, offset, values = plan(draw), 0, []
            for place, error in enumerate(noise(draw, length)):
                offset += steps.get(place, 0)
                values.append(LEVEL + SIGMA * (offset + error))
            histories.append((values, list(steps)))
    return histories


def records_at(histories, place):
    return "".join(f'{{"name":{name},"commit":"{place}","time_us":{values[place]:.7g}}}\n'
                   for name, (values, _) in enumerate(histories))


def run(command, text):
    done = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE)
    assert done.returncode in (0, 1), command
    return done.stdout


def shifts_in(histories):
    found = [[] for _ in histories]
    text = "".join(records_at(histories, place) for place in range(len(histories[0][0])))
    for shift in map(json.loads, run(["steptest", "-q"], text).splitlines()):
        found[shift["name"]].append(shift)
    return found


def score(histories, tolerance=TOLERANCE):
    """The steps that were found, those that were planted, and those that were reported."""
    hits = planted = reported = 0
    for (_, places), shifts in zip(histories, shifts_in(histories)):
        hits += sum(any(abs(shift["index"] - place) <= tolerance for shift in shifts) for place in places)
        planted += len(places)
        reported += len(shifts)
    return hits, planted, reported


failures = []


def figure(title, count, total, side, bound):
    rate = 100 * count / total
    slack = 2 * math.sqrt(bound * (100 - bound) / total) if SERIES < FULL else 0
    ok = rate <= bound + slack if side == "most" else rate >= bound - slack
    print(f"{title:62} {rate:6.2f}%  at {side} {bound}%  {'ok' if ok else 'OUT OF BOUNDS'}", flush=True)
    if not ok:
        failures.append(title)


def either_way(draw, size):
    return draw.choice([-size, size])


def flat():
    alarms = 0
    for name, noise in NOISES.items():
        count = sum(map(bool, shifts_in(simulate(name, lambda _: {}, [noise]))))
        figure(f"false step, flat, {name}", count, SERIES, "most", 6)
        alarms += count
    figure("false step, flat, all kinds of noise", alarms, SERIES * len(NOISES), "most", 2)


def single():
    hits, planted, reported = score(simulate(
        "single", lambda d: {d.randint(20, LENGTH - 20): either_way(d, d.choice([1, 2, 3, 5]))}))
    figure("F1, one step of 1, 2, 3 or 5 sigma", 2 * hits, planted + reported, "least", 84)


def interval():
    noises = [noise for name, noise in NOISES.items() if name != "two modes"]  # there the median is not LEVEL
    found = shifts_in(simulate("interval", lambda _: {LENGTH // 2: 5}, noises))
    steps = [shift for shifts in found for shift in shifts if shift["index"] == LENGTH // 2]
    figure("interval covers a step of 5 sigma", sum(s["ci_low_pct"] <= 5 * SIGMA <= s["ci_high_pct"] for s in steps),
           len(steps), "least", 90)


def tail():
    hits, planted, reported = score(simulate("tail", lambda d: {LENGTH - d.randint(3, 5): either_way(d, 3)}))
    figure("recall, 3 sigma in the last 3 to 5 points", hits, planted, "least", 75)
    figure("precision, the same", hits, reported, "least", 90)


def reverted():
    def plan(draw):
        start, size = draw.randint(20, LENGTH - 40), either_way(draw, 3)
        return {start: size, start + draw.randint(5, 10): -size}
    hits, planted, _ = score(simulate("reverted", plan))
    figure("recall, 3 sigma reverted after 5 to 10 points", hits, planted, "least", 60)


def exact():
    def plan(draw):
        return {draw.choice([draw.randint(1, LENGTH - 1), LENGTH - 1]): either_way(draw, 10 ** draw.uniform(-3, 1))}
    hits, planted, reported = score(simulate("exact", plan, [lambda _, n: [0] * n]), tolerance=0)
    figure("F1, one step of 0.003% to 30% with no noise, to the point", 2 * hits, planted + reported, "least", 100)


def ramp():
    def sloping(draw, n):
        return [draw.gauss(0, 1) + 6 * place / n for place in range(n)]
    found = shifts_in(simulate("ramp", lambda _: {}, [sloping]))
    figure("a rise of 6 sigma over the series is one ramp", sum([s["shape"] for s in f] == ["ramp"] for f in found),
           SERIES, "least", 90)


def gate():
    commits = 100
    histories = simulate("gate", lambda _: {}, [NOISES["Gaussian"]], 2 * SERIES, commits)
    text, red = "", set()
    for place in range(commits):
        text += records_at(histories, place)
        judged = run(["benchgate", "-q", "--allow-nothing-compared"], run(["steptest", "--recent", "10"], text))
        red |= {record["name"] for record in map(json.loads, judged.splitlines()) if record["fails"]}
    figure("ever red, --recent 10 after each of 100 flat commits", len(red), len(histories), "most", 2)


for measure in flat, single, interval, tail, reverted, exact, ramp, gate:
    measure()
sys.exit(1 if failures else 0)
