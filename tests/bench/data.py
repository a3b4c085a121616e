"""Seeded input for the benchmarks. Each function writes its file once, and returns the path."""
import json
import random
from pathlib import Path

LOG_FILLER = """[ 42%] Building C object CMakeFiles/network.dir/src/layer{n}_convolution_kernel.c.obj
riscv32-unknown-elf-gcc -march=rv32imcxgap9 -O3 -I/opt/sdk/rtos/pmsis/include -c tests/layer{n}.c -o build/layer{n}.o
0.086904 0.084972 0.081816 0.077436 0.071832 0.095100 0.093168 0.090012 0.085632 0.0{n}
make[2]: Leaving directory '/opt/sdk/examples/network/build/{n}'
"""


def written(path, lines):
    if not Path(path).exists():
        with open(f"{path}.part", "w") as file:
            file.writelines(lines)
        Path(f"{path}.part").rename(path)
    return path


def ndjson(records):
    return (json.dumps(record, separators=(",", ":")) + "\n" for record in records)


def comparisons(n):
    """About 160 bytes each, in 100 groups."""
    rng = random.Random(1)
    return written(f"comparisons-{n}", ndjson(
        {"name": f"case_{i:07}", "section": f"g{rng.randrange(100)}", "metric": "cycles",
         "baseline": (a := rng.randrange(10**5, 10**6)), "candidate": (b := round(a * rng.lognormvariate(0, 0.1))),
         "ratio": b / a, "p": rng.random() ** 8}
        for i in range(n)))


def measurements(n, side):
    """Side 1 has the keys of side 0 in another order, but for 1% that only it has."""
    rng = random.Random(side)
    keys = rng.sample(range(n // 100, n + n // 100), n) if side else range(n)
    return written(f"measurements-{n}-{side}", ndjson(
        {"name": f"network_{i:07}", "hardware": "n150", "batch": 8, "status": "ok",
         "cycles": rng.randrange(10**6, 10**8), "log_path": f"outputs/network_{i:07}/generated/gvsoc_run.log"}
        for i in keys))


def samples(groups):
    rng = random.Random(2)
    return written(f"samples-{groups}", ndjson(
        {"name": f"case_{g:04}", "arm": arm, "time_us": round(rng.lognormvariate(7, 0.05), 3)}
        for g in range(groups) for arm in ("control", "new") for _ in range(500)))


def rows(n):
    """Ten cells each."""
    rng = random.Random(3)
    return written(f"rows-{n}", ndjson(
        {"name": f"case_{i}", "mode": "eager", "batch": 8, **{f"v{c}": round(rng.uniform(1, 1e4), 3) for c in range(7)}}
        for i in range(n)))


def log(megabytes):
    block = "".join(LOG_FILLER.format(n=n) for n in range(3000)) + "Checksum in/out Layer :\tOk\n" * 100
    ending = "Checksum final :\tOk\n[0] : num_cycles: 123456\n[0] : MACs: 999\n"
    return written(f"run-{megabytes}.log", [*[block] * round(megabytes * 1e6 / len(block)), ending])


def page(n):
    """With 80 rows, 28 kB."""
    link = "https://example.org/a/long/path/to/the/source/of/the/model/and/its/demo"
    head = "# Models\n\n| Model | Batch | Hardware | ttft (ms) | t/s/u | Target t/s/u | t/s | Release |\n"
    return written(f"page-{n}.md", [head, "|---" * 8 + "|\n", *(
        f"| [Model {i} 7B (TP=8)]({link}) | 32 | [n150 (Wormhole)]({link}) | {100 + i} | 22.1 | 30 | 1,707.2 "
        f"| [v0.59.0]({link}) {' ' * 40}|\n"
        for i in range(n))])


def table(n):
    return written(f"table-{n}.csv", ["Name,Time (us)\n", *(f"case_{i},{i}.5\n" for i in range(n))])


def pytorch(folder, seed):
    rng = random.Random(seed)
    Path(folder).mkdir(exist_ok=True)
    for mode in ("", "_compile"):
        written(f"{folder}/operator_microbenchmark_matmul{mode}.csv", [
            "Benchmarking Framework,Benchmarking Module Name,Case Name,tag,run_backward,",
            "Execution Time,Peak Memory (KB)\n",
            *(f"PyTorch,matmul,matmul_M{i}_N512_K512_trans_aFalse_trans_bTrue_cuda_dtypetorch.float16_bwdall_BACKWARD,"
              f"long,True,{rng.lognormvariate(5, 0.04):.6f},{i}.0\n" for i in range(2000))])
