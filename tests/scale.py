"""usage: scale.py FACTOR PATTERN FILE...

Multiplies, in place, each number in the first group of every match of the pattern.
"""
import re
import sys
from pathlib import Path

NUMBER = re.compile(r"\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")


def scale_match(match, factor):
    scaled = NUMBER.sub(lambda number: repr(float(number[0]) * factor), match[1])
    return match.string[match.start():match.start(1)] + scaled + match.string[match.end(1):match.end()]


def main(factor, pattern, *paths):
    for path in map(Path, paths):
        text = path.read_text(encoding="utf-8")
        path.write_text(re.sub(pattern, lambda match: scale_match(match, float(factor)), text), encoding="utf-8")


main(*sys.argv[1:])
