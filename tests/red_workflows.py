"""usage: red_workflows.py WORKFLOW [SEED [TRIALS [FAULTS]]]. Seeded properties of a workflow, run in this folder.

Valid input passes. With a fault planted in it, the workflow fails and leaves no report that says PASS.
Where the workflow is a gate on two files of records, benchgate alone must fail the same input.
FAULTS limits how many kinds a trial draws.
"""
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parent


def run(workflow, *arguments):
    return subprocess.run([TESTS.parent / "examples" / workflow, *arguments], capture_output=True).returncode


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def says_pass(path, words):
    return Path(path).exists() and words in Path(path).read_text()


class Gap9Validate:
    faults = ["worse", "failed", "blanked", "dropped", "zeroed", "cut off"]

    def __init__(self, rng):
        self.rng = rng
        self.cycles = {f"t{test}": rng.randrange(1000, 10 ** 7) for test in range(rng.randrange(2, 5))}
        self.plant(None)
        assert run("gap9/collect", "--out", "baseline.json") == 0

    def plant(self, fault):
        shutil.rmtree("tests", ignore_errors=True)
        hit = self.rng.choice(list(self.cycles))
        for test, cycles in self.cycles.items():
            mine = fault if test == hit else None
            count = {"worse": int(cycles * self.rng.uniform(1.06, 3)), "blanked": "", "zeroed": 0}.get(mine, cycles)
            verdict = "FAILED" if mine == "failed" else "PASSED"
            log = f"CL: Total cluster cycles: {count}\nMax error: 0.0\nTest {verdict}\n"
            if mine == "cut off":
                log = log[:self.rng.randrange(log.index("PASSED"))]
            if mine != "dropped":
                write(f"tests/outputs/{test}/generated/gvsoc_run.log", log)

    def passes(self):
        status = run("gap9/validate", "--skip-run", "--baseline-metrics", "baseline.json")
        return status == 0, says_pass("tests/outputs/_refactor_validation/report.md", "Gate: PASS")


class Gap9Compare(Gap9Validate):
    def passes(self):
        assert run("gap9/collect", "--out", "candidate.json") == 0
        passed = run("gap9/compare", "--baseline=baseline.json", "--candidate=candidate.json", "--out=result") == 0
        alone = subprocess.run("joincorr baseline.json candidate.json | benchgate", shell=True, capture_output=True)
        assert passed == (alone.returncode == 0), "gap9-compare and benchgate disagree"
        return passed, says_pass("result", '"gate_passed": true')


class PytorchCompare:
    faults = ["worse", "blanked", "dropped", "zeroed", "cut off", "emptied"]
    header = ("Benchmarking Framework,Benchmarking Module Name,Case Name,tag,run_backward,Execution Time,"
              "Peak Memory (KB)\n")

    def __init__(self, rng):
        self.rng = rng
        self.times = {file: [round(rng.uniform(1, 1000), 3) for _ in range(rng.randrange(2, 5))]
                      for file in ("add", "mm", "mm_compile")}
        self.plant(None, "pytorch8")

    def plant(self, fault, folder="pytorch9"):
        self.switch = "--fail-on-missing" if fault == "dropped" else "--fail-on-regression"
        hit = self.rng.choice(list(self.times))
        for file, (first, *others) in self.times.items():
            mine = fault if file == hit else None
            planted = {"worse": first * self.rng.uniform(1.06, 3), "blanked": self.rng.choice(["", "nan"]), "zeroed": 0}
            times = [planted.get(mine, first)] + others
            rows = [f"PyTorch,op,{file}_{number},long,False,{time},64\n" for number, time in enumerate(times)]
            if mine == "cut off":
                rows[-1] = rows[-1][:self.rng.randrange(1, rows[-1].rindex(","))]
            write(f"{folder}/operator_microbenchmark_{file}.csv",
                  self.header + "".join({"dropped": rows[1:], "emptied": []}.get(mine, rows)))

    def passes(self):
        return run("pytorch/compare", self.switch, "--html", "page.html") == 0, says_pass("page.html", "<title>PASS")


class PolarisCorrelate:
    """The history's first run is the baseline. The stand-in is faster than any of these rows."""
    faults = ["worse", "failed", "blanked", "dropped", "zeroed"]

    def __init__(self, rng):
        self.rng = rng
        self.rates = {hardware: rng.randrange(10, 200) for hardware in ("n150", "n300")}
        shutil.copytree(TESTS / "standin", ".", dirs_exist_ok=True)
        Path("history").write_text("")

    def plant(self, fault):
        rates = dict(self.rates)
        hit = self.rng.choice(list(rates))
        rates[hit] = {"worse": rates[hit] // 2, "blanked": "", "zeroed": 0}.get(fault, rates[hit])
        if fault == "dropped":
            del rates[hit]
        rows = "".join(f"ResNet-50 (224x224)|1|{hardware}|{rate}\n" for hardware, rate in rates.items())
        write("page.md", "Model|Batch|Hardware|Image/sec\n-|-|-|-\n" + rows)
        shutil.rmtree("data", ignore_errors=True)
        assert run("polaris/parse", "--tag", "t", "--input", "page.md") == 0
        simulator = (TESTS / "standin/polaris.py").read_text()
        write("polaris.py", "raise SystemExit(1)\n" if fault == "failed" else simulator)

    def passes(self):
        return run("polaris/correlate", "--tag", "t", "--python", sys.executable, "--history", "history") == 0, False


class TelemetryAnalyze:
    faults = ["worse", "failed", "blanked", "dropped", "zeroed", "cut off"]

    def __init__(self, rng):
        self.rng = rng
        self.samples = [{"name": "w", "section": "single", "arm": arm, "level": level, "control": arm == "none",
                         "round": turn, "sample": 1, "status": "ok", "time_us": 1000 + rng.uniform(-1, 1)}
                        for turn in range(1, 13)
                        for arm, level in [("none", None), ("mmio-only", "10ms"), ("full", "10ms")]]
        for block, sample in enumerate(self.samples, 1):
            sample.update(study="s", block=block, blocks=len(self.samples), block_samples=1)

    def plant(self, fault):
        samples = [dict(sample) for sample in self.samples]
        arm = self.rng.choice(["mmio-only", "full"])
        hit = [sample for sample in samples if sample["arm"] == arm]
        if fault == "worse":
            for sample in hit:
                sample["time_us"] *= 1.1
        elif fault == "dropped":
            samples.remove(self.rng.choice(samples))
        changes = {"failed": {"status": "failed"}, "blanked": {"time_us": None}, "zeroed": {"time_us": 0}}
        self.rng.choice(hit).update(changes.get(fault, {}))
        text = "".join(json.dumps(sample) + "\n" for sample in samples)
        if fault == "cut off":
            text = text[:-self.rng.randrange(2, 50)]
        write("telemetry_results/samples_reduced_single.ndjson", text)

    def passes(self):
        return run("telemetry/analyze", "--gate") == 0, False


WORKFLOWS = {"gap9-compare": Gap9Compare, "gap9-validate": Gap9Validate, "pytorch-compare": PytorchCompare,
             "polaris-correlate": PolarisCorrelate, "telemetry-analyze": TelemetryAnalyze}


def main(name, seed="1", trials="1", most_faults="9"):
    rng = random.Random(int(seed))
    for trial in range(int(trials)):
        workflow = WORKFLOWS[name](rng)
        workflow.plant(None)
        assert workflow.passes()[0], f"trial {trial}: valid input fails"
        for fault in rng.sample(workflow.faults, min(int(most_faults), len(workflow.faults))):
            workflow.plant(fault)
            passed, report_passes = workflow.passes()
            assert not passed, f"trial {trial}: {fault} passes"
            assert not report_passes, f"trial {trial}: {fault} fails, but the report says PASS"


main(*sys.argv[1:])
