"""usage: examples.py PAGE... Runs each page's examples in a folder of sample files.

An example is a line that starts with "$ ", with its continuation lines, in a literal block. It must exit 0, and if
lines follow it, they must be what it prints. "$ cat FILE" for a file that is not there shows how to write it.
"""
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = {
    "models.md": "examples/polaris/hardware.md", "roofline": "examples/polaris/roofline",
    "roofline.json": "examples/polaris/roofline.json", "polaris": "tests/standin",
    "pytorch8": "examples/pytorch/sample/pytorch8",
    "pytorch9": "examples/pytorch/sample/pytorch9", "tests": "examples/gap9/sample/tests",
    "baseline.json": "examples/gap9/sample/baseline.json", "old.txt": "tests/data/imports/go.txt",
    "new.txt": "tests/data/imports/go.txt", "hyperfine.json": "tests/data/imports/hyperfine.json",
}
# For a page that builds a tool. Copies keep their times, so make takes the library as it is.
SOURCES = {"Makefile": "Makefile", "lib": "lib", "build/libperfpipe.a": Path(os.environ["BUILD"], "libperfpipe.a")}
# More than there are cores, since studies mostly wait.
PAGES_AT_ONCE = 4
SETUP = """
gvsoc2json tests/outputs > new.ndjson; bench2json baseline.json > old.ndjson
md2metrics models.md > hw.ndjson; joincorr old.ndjson new.ndjson > corr.ndjson
printf '#!/bin/sh\\nexec sleep 300\\n' > monitor; chmod +x monitor
# Valgrind starts a static program four times as fast.
echo 'int main(void) { return 0; }' > old.c; cc -static -s -o old old.c || cp /bin/true old
rm old.c; ln -s old new; ln -s old work
"""


def blocks(page):
    text = page.read_text()
    if page.suffix == ".md":
        return re.findall(r"^```console\n(.*?)^```", text, re.S | re.M)
    found = re.findall(r"^\.Bd -literal[^\n]*\n(.*?)^\.Ed", text, re.S | re.M)
    return [block.replace("\\&", "").replace("\\e", "\\") for block in found]


def examples(page):
    for block in blocks(page):
        yield from re.findall(r"^\$ ((?:.*[\\|]\n)*.*\n)((?:(?!\$ ).*\n)*)", block, re.M)


def copy(files, folder):
    for name, source in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (shutil.copytree if (ROOT / source).is_dir() else shutil.copy2)(ROOT / source, folder / name)


def prepare(folder):
    (folder / "bin").mkdir(parents=True)
    (folder / "bin" / "python").symlink_to(sys.executable)
    copy(SAMPLES, folder)
    for script in ROOT.glob("examples/*/*"):
        if script.is_file() and os.access(script, os.X_OK):
            (folder / "bin" / f"{script.parent.name}-{script.name}").symlink_to(script)
    subprocess.run(["sh", "-ec", SETUP], cwd=folder, check=True)


def check(page):
    found = list(examples(page))
    assert found or page.suffix != ".1", f"{page} has no example"
    folder = Path.cwd() / page.name
    if found:
        shutil.copytree(PREPARED, folder, symlinks=True)
    if any(command.startswith("make ") for command, _ in found):
        copy(SOURCES, folder)
        (folder / "cmd").mkdir()
    environment = {**os.environ, "PATH": f"{folder}/bin:{os.environ['PATH']}", "LC_ALL": "C.UTF-8", "COLUMNS": "80"}
    environment.pop("BUILD")
    for command, shown in found:
        if re.fullmatch(r"cat \S+\n", command) and not (folder / command.split()[1]).exists():
            (folder / command.split()[1]).write_text(shown)
        result = subprocess.run(["sh", "-c", command], cwd=folder, env=environment, text=True, capture_output=True)
        printed = result.stdout.replace("\r\n", "\n")
        story = f"{page.name}: {command}{printed}{result.stderr}"
        assert result.returncode == 0 and (not shown or printed == shown), story
    return len(found)


PREPARED = Path.cwd() / "samples"
prepare(PREPARED)
with ThreadPoolExecutor(PAGES_AT_ONCE) as pool:
    print(sum(pool.map(check, map(Path, sys.argv[1:]))), "examples")
