"""Writes reference.txt from SciPy, statsmodels and enumeration: python3 reference.py > reference.txt"""
import itertools
import math
import statistics
from collections import Counter
from fractions import Fraction

import numpy as np
import scipy
import statsmodels
from scipy import stats
from statsmodels.stats.multitest import multipletests

rng = np.random.default_rng(2026)


def case(name, a, b, *expected):
    print(name, *(" ".join(repr(float(v)).removesuffix(".0") for v in part) for part in (a, b, expected)), sep=" | ")


def draw(n, kind, shift=0.0):
    noise = rng.normal(shift, 1, n)
    return {
        "plain": np.round(10 + noise, 5),
        "tied": np.round(10 + noise),
        "skewed": np.round(np.exp(2 * noise) + 0.01, 5),
        "offset": 1e9 + np.round(noise * 1024) / 1024,
        "tiny": np.array([float(f"{v:.5e}") for v in np.exp(noise) * 1e-100]),
    }[kind]


def twice_smaller_tail(counts, observed):
    below = sum(c for value, c in counts.items() if value <= observed)
    above = sum(c for value, c in counts.items() if value >= observed)
    return min(1, Fraction(2 * min(below, above), sum(counts.values())))


def rank_sum_counts(ranks, n):
    """By enumeration while that is affordable, then by exact integer subset sums."""
    if len(ranks) <= 16:
        return Counter(sum(pick) for pick in itertools.combinations(ranks, n))
    sums = [Counter({0: 1})] + [Counter() for _ in range(n)]
    for rank in ranks:
        for size in range(n, 0, -1):
            for total, count in sums[size - 1].items():
                sums[size][total + rank] += count
    return sums[n]


def mann_whitney(a, b):
    if len(a) * len(b) > 2500:
        return stats.mannwhitneyu(a, b, method="asymptotic").pvalue
    if len(set(a) | set(b)) == len(a) + len(b):
        return stats.mannwhitneyu(a, b, method="exact").pvalue
    ranks = [int(2 * r) for r in stats.rankdata(np.concatenate([a, b]))]
    return twice_smaller_tail(rank_sum_counts(ranks, len(a)), sum(ranks[:len(a)]))


def shift_interval(a, b):
    n, m = len(a), len(b)
    if n * m > 2500:
        k = int(n * m / 2 + 0.5 + stats.norm.ppf(0.025) * math.sqrt(n * m * (n + m + 1) / 12))
    else:
        counts = rank_sum_counts(range(n + m), n)
        k = sum(40 * c <= math.comb(n + m, n) for c in itertools.accumulate(counts[s] for s in sorted(counts)))
    differences = np.sort(np.subtract.outer(b, a), axis=None)
    return (differences[k - 1], differences[-k]) if k else (math.nan, math.nan)


def sign_flip(integers):
    sums = Counter({0: 1})
    for value in integers:
        sums = Counter({s + value: c for s, c in sums.items()}) + Counter({s - value: c for s, c in sums.items()})
    return twice_smaller_tail(sums, sum(integers))


def score(x, y):
    return sum(np.sign(x[i] - x[j]) * np.sign(y[i] - y[j]) for i in range(len(x)) for j in range(i))


def enumerated_kendall_p(strata):
    scores = [[score(x, order) for order in itertools.permutations(y)] for x, y in strata]
    return twice_smaller_tail(Counter(map(sum, itertools.product(*scores))), sum(score(x, y) for x, y in strata))


def one_sample(a):
    q1, q3 = np.quantile(a, [0.25, 0.75])
    outliers = np.sum((a < q1 - 1.5 * (q3 - q1)) | (a > q3 + 1.5 * (q3 - q1)))
    sd = statistics.stdev(a.tolist()) if len(a) > 1 else math.nan
    case("summary", a, [], statistics.mean(a.tolist()), sd, np.median(a), np.quantile(a, 0.99), outliers)
    if len(set(a)) > 1:
        logs = np.log(a)
        interval = np.exp(stats.t.interval(0.95, len(a) - 1, logs.mean(), stats.sem(logs)))
        case("geomean", a, [], stats.gmean(a), *interval)
    if len(set(a)) > 1 and len(a) >= 3:
        case("shapiro", a, [], stats.shapiro((a - np.median(a)) / np.ptp(a)).pvalue)


def two_samples(a, b):
    case("mann_whitney", a, b, mann_whitney(a, b))
    case("shift_interval", a, b, *shift_interval(a, b))
    case("ratio_interval", a, b, *np.exp(shift_interval(np.log(a), np.log(b))))
    exact_a, exact_b = [Fraction(v) for v in a], [Fraction(v) for v in b]
    squares = sum(statistics.pvariance(s) * len(s) for s in (exact_a, exact_b))
    if squares:
        difference = statistics.mean(exact_b) - statistics.mean(exact_a)
        case("cohens_d", a, b, difference / math.sqrt(squares / (len(a) + len(b) - 2)))


def paired(x, y):
    tied = len(set(x)) < len(x) or len(set(y)) < len(y)
    result = stats.kendalltau(x, y, method="asymptotic" if len(x) > 50 or tied else "exact")
    case("kendall", x, y, result.statistic, enumerated_kendall_p([(x, y)]) if tied and len(x) <= 8 else result.pvalue)
    case("pearson", x, y, stats.pearsonr(x, y).statistic)
    case("spearman", x, y, stats.spearmanr(x, y).statistic)


def stratified(x, y):
    strata = [(x[:4], y[:4]), (x[4:], y[4:])]
    untied = [sum(score(stratum[side], stratum[side]) for stratum in strata) for side in (0, 1)]
    tau = sum(score(*stratum) for stratum in strata) / math.sqrt(untied[0] * untied[1])
    case("kendall_strata", x, y, tau, enumerated_kendall_p(strata))


def distributions():
    z = [-37, -12, -5.5, -1.96, -0.01, 0, 0.3, 2.5, 8]
    p = [1e-12, 1e-6, 0.001, 0.025, 0.3, 0.499, 0.5, 0.8, 0.975, 0.99999]
    case("normal_cdf", z, [], *stats.norm.cdf(z))
    case("normal_quantile", [1e-300, *p], [], *stats.norm.ppf([1e-300, *p]))
    for df in (1, 2, 3, 5, 9, 19, 30.5, 200, 10_000, 1_000_000):
        case("t_cdf", z, [df], *stats.t.cdf(z, df))
        case("t_quantile", p, [df], *stats.t.ppf(p, df))


def main():
    print(f"# Made by reference.py with SciPy {scipy.__version__} and statsmodels {statsmodels.__version__}.")
    distributions()
    for kind in ("plain", "tied", "skewed", "offset", "tiny"):
        for n in (1, 2, 3, 4, 5, 6, 11, 12, 40, 150):
            one_sample(draw(n, kind))
        for n, m in ((1, 1), (1, 6), (3, 3), (4, 4), (5, 8), (10, 10), (25, 7), (2, 90), (50, 50), (51, 60)):
            two_samples(draw(n, kind), draw(m, kind, rng.choice([0, 0.7, 6])))
    for kind, n in itertools.product(("plain", "tied", "skewed"), (4, 5, 7, 9, 20, 50, 51, 200)):
        x = draw(n, kind)
        paired(x, np.round(x * rng.choice([-1, 0.2, 1]) + draw(n, kind), 0 if kind == "tied" else 5))
    for kind in ("plain", "tied") * 3:
        stratified(draw(8, kind), draw(8, kind))
    for n, shift in itertools.product((1, 2, 5, 6, 13, 20, 32, 33, 70), (0, 0.4, 5)):
        tenths = [int(v) for v in np.round(rng.normal(shift, 1, n) * 10)]
        case("sign_flip" if n <= 32 else "sign_flip_sampled", np.array(tenths) / 10, [], sign_flip(tenths))
    for method, n in itertools.product(("holm", "bonferroni", "fdr_bh"), (1, 2, 7, 54, 200)):
        p = np.round(rng.uniform(size=n) ** 6, 4)
        case(method, p, [], *multipletests(p, method=method)[1])


main()
