"""usage: step_peers.py asv|ruptures HISTORY. Prints the detector's CPU seconds, and the steps of each series."""
import json
import sys
import time


def asv():
    from asv.step_detect import detect_steps
    return lambda values: [level[0] for level in detect_steps(values)[1:]]


def ruptures():
    """It has no default. This is its search in C, with the RBF cost and a penalty of 10."""
    import numpy
    from ruptures import KernelCPD
    return lambda values: [int(end) for end in KernelCPD(kernel="rbf").fit_predict(numpy.array(values), pen=10)[:-1]]


detect, series = globals()[sys.argv[1]](), {}
for record in map(json.loads, open(sys.argv[2])):
    series.setdefault(record["name"], []).append(record["time_us"])
start = time.process_time()
found = {name: detect(values) for name, values in series.items()}
json.dump([time.process_time() - start, found], sys.stdout)
