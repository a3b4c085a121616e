"""usage: picture.py FILE.svg. Prints its texts, marks and boxes as an XML parser reads them, a JSON object a line."""
import json
import re
import sys
import xml.etree.ElementTree as ElementTree

SVG = "{http://www.w3.org/2000/svg}"
TEXT_DROP = 4  # from the middle of a line of text to its baseline


def walk(element, hint):
    hint = element.findtext(SVG + "title", hint)
    classes = element.get("class", "").split()
    common = {"classes": classes, "hint": hint}
    if element.tag == SVG + "text":
        yield {"text": element.text, "x": float(element.get("x")), "y": float(element.get("y")) - TEXT_DROP, **common}
    elif "mark" in classes:
        for x, y in re.findall(r"M(\S+) ([^m]+)m", element.get("d")):
            yield {"mark": classes[-1], "x": float(x), "y": float(y), **common}
    elif "line" in classes:
        numbers = [float(n) for n in re.findall(r"-?[\d.]+", element.get("d") or element.get("points"))]
        yield {"line": list(zip(numbers[::2], numbers[1::2])), **common}
    elif element.tag == SVG + "rect" and "paper" not in classes:
        left = float(element.get("x"))
        yield {"left": left, "right": left + float(element.get("width")), **common}
    for child in element:
        yield from walk(child, hint)


for item in walk(ElementTree.parse(sys.argv[1]).getroot(), None):
    print(json.dumps(item, ensure_ascii=False))
