"""usage: page.py FILE.html. Prints what an HTML parser finds in the page, as one JSON object."""
import json
import sys
from html.parser import HTMLParser
from pathlib import Path

WITHOUT_END = {"meta", "link", "wbr"}


class Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = {"title": "", "verdict": "", "outline": [], "tables": [], "links": [], "scripts": 0}
        self.open = []  # of each element: its tag, its attributes and its text so far

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag not in WITHOUT_END:
            self.open.append((tag, attributes, []))
        if tag == "table":
            self.found["tables"].append([])
        elif tag == "tr":
            self.found["tables"][-1].append([])
        elif tag == "figure":
            self.found["outline"].append("chart")
        elif tag == "script":
            self.found["scripts"] += 1
        elif tag == "a":
            self.found["links"].append(attributes["href"])

    def handle_data(self, data):
        if self.open:
            self.open[-1][2].append(data)

    def handle_endtag(self, tag):
        opened, attributes, pieces = self.open.pop()
        assert opened == tag, f"</{tag}> closes <{opened}>"
        text = "".join(pieces)
        self.handle_data(text)
        if tag in ("td", "th"):
            self.found["tables"][-1][-1].append(text)
        elif tag in ("h1", "h2", "h3", "h4"):
            self.found["outline"].append(text)
        elif tag == "title" and self.open[-1][0] == "head":
            self.found["title"] = text
        elif attributes.get("id") == "verdict":
            self.found["verdict"] = text


page = Page()
page.feed(Path(sys.argv[1]).read_text(encoding="utf-8"))
assert not page.open, "elements are left open"
print(json.dumps(page.found))
