"""usage: peers.py JOB FILE. The same jobs in pandas, with SciPy, statsmodels and openpyxl."""
import json
import sys


def frame(path):
    import pandas
    return pandas.read_json(path, lines=True, precise_float=True)


def geomean(path):
    import numpy
    records = frame(path)
    for section, value in numpy.exp(numpy.log(records.ratio).groupby(records.section).mean()).items():
        print(json.dumps({"section": section, "geomean": value}))


def holm(path):
    from statsmodels.stats.multitest import multipletests
    records = frame(path)
    records["p_adj"] = multipletests(records.p, method="holm")[1]
    records.to_json(sys.stdout, orient="records", lines=True, double_precision=15)


def abtest(path):
    """What abtest reports, but for the interval."""
    import numpy
    from scipy import stats
    for name, group in frame(path).groupby("name"):
        a, b = (group.time_us[group.arm == arm].to_numpy() for arm in ("control", "new"))
        described = [[x.mean(), x.std(ddof=1), *numpy.quantile(x, [0.25, 0.5, 0.75, 0.99]), stats.shapiro(x).pvalue]
                     for x in (a, b)]
        print(json.dumps({"name": name, "p": stats.mannwhitneyu(a, b).pvalue, "arms": described}))


def xlsx(path):
    import openpyxl
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for number, record in enumerate(map(json.loads, open(path))):
        if not number:
            sheet.append(list(record))
        sheet.append(list(record.values()))
    book.save(sys.stdout.buffer)


globals()[sys.argv[1]](sys.argv[2])
