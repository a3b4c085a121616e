"""json2html's pages and json2svg's pictures in headless Chromium. The tools must be on the path."""
import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync"]
MARKUP = '<img src="missing.png" onerror="document.title=1">'

# The texts of each visible chart that overlap another or leave the picture. Slanted ones only do the second.
MISPLACED_TEXTS = """
const faults = [];
for (const chart of document.querySelectorAll('svg.chart')) {
    const frame = chart.getBoundingClientRect();
    const texts = Array.from(chart.querySelectorAll('text'), text => ({
        words: text.textContent, box: text.getBoundingClientRect(), slanted: text.closest('[transform]') }));
    for (const [place, a] of texts.entries()) {
        if (a.box.left < frame.left - 1 || a.box.right > frame.right + 1 || a.box.bottom > frame.bottom + 1)
            faults.push(a.words);
        for (const b of texts.slice(place + 1))
            if (!a.slanted && !b.slanted && a.box.left < b.box.right - 1 && b.box.left < a.box.right - 1 &&
                    a.box.top < b.box.bottom - 2 && b.box.top < a.box.bottom - 2)
                faults.push(`${a.words} | ${b.words}`);
    }
}
return faults;
"""


def run(command, records):
    text = records if isinstance(records, str) else "".join(json.dumps(record) + "\n" for record in records)
    result = subprocess.run(command, input=text, text=True, capture_output=True)
    assert result.returncode in (0, 1), result.stderr
    return result.stdout


def comparison(name, baseline, candidate):
    return {"name": name, "metric": "time_us", "baseline": baseline, "candidate": candidate, "better": "lower",
            "ratio": candidate / baseline, "change_pct": (candidate - baseline) / baseline * 100}


def judged():
    return run(["benchgate"], [comparison("case10", 900, 1800), comparison("case9", 20000, 30000),
                               comparison(MARKUP, 3, 3.6), comparison("steady", 100, 100)])


def many_comparisons(count):
    draw = random.Random(count)
    sizes = [10 ** draw.uniform(0, 6) for _ in range(count)]
    return [comparison(f"suite{n % 7}/a_benchmark_with_a_long_name/size={n}", size, size * draw.lognormvariate(0, 0.4))
            for n, size in enumerate(sizes)]


def history():
    return [{"name": name, "commit": f"commit{n}", "date": f"2024-{n // 28 + 1:02}-{n % 28 + 1:02}",
             "time_us": 1000 * (1 + n // every)} for n in range(56) for name, every in (("parse", 50), ("sort", 4))]


def samples():
    draw = random.Random(1)
    return [{"arm": arm, "time_us": draw.gauss(1000 * len(arm), 200)} for arm in ("old", "newer") for _ in range(50)]


class InBrowser(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.opened = set()
        self.browser.get("about:blank")
        self.browser.get_log("performance")

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        requested = {event["params"]["request"]["url"] for event in events
                     if event["method"] == "Network.requestWillBeSent"}
        self.assertEqual({url for url in requested if not url.startswith("data:")}, self.opened)

    def show(self, command, records, width=1200, scripts=True, scheme="light"):
        path = self.folder / f"{self._testMethodName}{len(self.opened)}.{command[0].removeprefix('json2')}"
        path.write_text(run(command, records), encoding="utf-8")
        emulate = self.browser.execute_cdp_cmd
        emulate("Emulation.setDeviceMetricsOverride",
                {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})
        emulate("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        emulate("Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.opened.add(path.as_uri())
        self.browser.get(path.as_uri())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def visible(self, selector):
        return [element.text for element in self.browser.find_elements(By.CSS_SELECTOR, selector) if element.text]

    def sort_by(self, heading):
        self.browser.find_element(By.XPATH, f"//th/button[.='{heading}']").click()
        return self.visible("details.bad td.name")

    def test_columns_sort_by_value_and_names_naturally(self):
        self.show(["json2html"], judged())
        self.assertEqual(self.visible("details.bad td.name"), ["case10", "case9", MARKUP])
        self.assertEqual(self.sort_by("Baseline"), [MARKUP, "case10", "case9"])  # 3 µs, 900 µs, 20 ms
        self.assertEqual(self.sort_by("Baseline"), ["case9", "case10", MARKUP])
        self.assertEqual(self.sort_by("Name"), [MARKUP, "case9", "case10"])
        self.assertEqual(self.browser.title, "FAIL: Performance report")

    def test_the_filter_keeps_rows_with_all_its_words(self):
        self.show(["json2html"], judged())
        box = self.find("#filter input")
        box.send_keys("CASE +50")
        self.assertEqual((self.visible("td.name"), self.find("output").text), (["case9"], "1 of 4"))
        box.send_keys(Keys.BACKSPACE * len("CASE +50"))
        self.assertEqual(len(self.visible("td.name")), 4)

    def test_the_filter_opens_a_folded_table(self):
        self.show(["json2html"], run(["benchgate"], [comparison(f"b{n}", 1, 1) for n in range(20)]))
        self.assertEqual(self.visible("td.name"), [])
        self.find("#filter input").send_keys("b17")
        self.assertEqual(self.visible("td.name"), ["b17"])

    def test_a_dashboard_names_the_point_under_the_pointer_and_filters_its_cards(self):
        self.show(["json2html", "--commit-url", "https://example.org/{commit}"], history())
        self.find("#filter input").send_keys("parse")
        self.assertEqual(self.visible("h4"), ["parse"])
        chart = self.find(".card:not([hidden]) svg")
        ActionChains(self.browser).move_to_element_with_offset(chart, chart.size["width"] // 2 - 2, 0).perform()
        self.assertEqual(self.visible(".readout"), ["2 ms commit55 2024-02-28"])
        self.assertEqual(self.find(".readout a").get_attribute("href"), "https://example.org/commit55")

    def type_keys(self, *keys, holding=None):
        actions = ActionChains(self.browser)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def visit(self, address):
        self.browser.get("about:blank")
        self.opened.add(address.partition("#")[0])
        self.browser.get(address)

    def test_a_link_outlives_other_series_and_older_runs(self):
        self.show(["json2html"], history())
        link = self.browser.find_element(By.XPATH, "//h4/a[.='parse']").get_attribute("hash")
        others = [{**record, "name": f"new{n}"} for record in history() for n in range(20) if record["name"] == "sort"]
        self.show(["json2html"], others + history()[20:])
        self.visit(self.browser.current_url + link)
        self.assertEqual(self.visible(":target h4"), ["parse"])
        top = self.browser.execute_script("return document.querySelector(':target').getBoundingClientRect().top")
        self.assertTrue(0 <= top < 800, top)

    def test_the_filter_survives_back_and_can_be_shared_with_a_link(self):
        self.show(["json2html"], history())
        self.find("#filter input").send_keys("parse")
        self.find("td.name a[href*=parse]").click()
        address = self.browser.current_url
        self.assertRegex(address, r"\?filter=parse#history-parse-")
        self.opened.add(address.partition("#")[0])
        self.browser.get("about:blank")
        for arrive in (self.browser.back, self.browser.refresh, lambda: self.visit(address)):
            arrive()
            self.assertEqual(self.find("#filter input").get_attribute("value"), "parse")
            self.assertEqual((self.visible("h4"), self.visible(":target h4")), (["parse"], ["parse"]))
            self.assertEqual(self.visible(".count")[-1], "1 of 2")

    def test_the_filter_finds_hashes_dates_and_states_and_puts_the_folds_back(self):
        records = [{**record, "commit": record["commit"][len("commit"):].zfill(2) * 20} for record in history()]
        self.show(["json2html"], records + [{**records[0], "name": "old"}])
        self.find("summary").click()
        folds = "return Array.from(document.querySelectorAll('details'), fold => fold.open)"
        before, box = self.browser.execute_script(folds), self.find("#filter input")
        for words, names in (("50" * 20, ["parse"]), ("2024-01-05", ["sort"]), ("ended", ["old"])):
            box.send_keys(words)
            self.assertEqual(self.visible("h4"), names)
            box.send_keys(Keys.BACKSPACE * len(words))
        self.assertEqual(self.browser.execute_script(folds), before)
        self.assertNotIn("filter=", self.browser.current_url)

    def test_the_keyboard_reaches_every_point_and_step_and_its_commit(self):
        records = [{"name": "a", "commit": f"c{n}", "time_s": 4e-6 if n < 8 else 5e-6 if n < 16 else 4}
                   for n in range(24) if n != 7]
        self.show(["json2html", "--commit-url", "https://example.org/{previous}...{commit}"], records)
        self.find(".card").send_keys(Keys.HOME)
        self.assertEqual((self.visible(".readout"), self.find(".readout").get_attribute("aria-live")),
                         (["4 µs c0"], "polite"))
        for key, holding, reading in ((Keys.RIGHT, None, "4 µs c1"), (Keys.END, None, "4 s c23"),
                                      (Keys.LEFT, Keys.SHIFT, "4 s c16"), (Keys.LEFT, None, "5 µs c15"),
                                      (Keys.HOME, None, "4 µs c0"), (Keys.RIGHT, Keys.SHIFT, "5 µs c8")):
            self.type_keys(key, holding=holding)
            self.assertEqual(self.visible(".readout")[0].partition(",")[0].strip(), reading)
        self.type_keys(Keys.TAB, Keys.TAB)
        self.assertEqual(self.find(".readout a:focus").get_attribute("href"), "https://example.org/c6...c8")

    def test_earlier_steps_open_without_scripts(self):
        self.show(["json2html"], [record for record in history() if record["name"] == "parse"][:1] +
                  [record for record in history() if record["name"] == "sort"], scripts=False)
        self.assertEqual(len(self.visible(".card li")), 3)
        self.find(".card summary").click()
        self.assertEqual(len(self.visible(".card li")), 13)

    def test_without_scripts_the_page_is_whole_and_offers_no_dead_control(self):
        self.show(["json2html"], judged(), scripts=False)
        self.assertEqual(self.visible("#verdict strong"), ["FAIL"])
        self.assertEqual(len(self.visible("td.name")), 4)
        self.assertTrue(self.find(".wide svg").is_displayed())
        self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, "input, button"), [])

    def test_pages_fit_a_phone(self):
        for records in (judged(), many_comparisons(20), history(), samples()):
            self.show(["json2html"], records, width=400)
            self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 400)
            self.assertEqual(self.browser.execute_script(MISPLACED_TEXTS), [])

    def test_the_theme_follows_the_system(self):
        for scheme, is_dark in (("light", False), ("dark", True)):
            self.show(["json2svg"], judged(), scheme=scheme)
            paper, ink = (int(self.find(part).value_of_css_property("fill")[len("rgb("):].split(",")[0])
                          for part in (".paper", ".heading"))
            self.assertEqual((paper < 50, ink > 200), (is_dark, is_dark))

    def test_labels_do_not_collide(self):
        charts = [(kind, many_comparisons(count)) for kind in ("changes", "scatter", "scurve")
                  for count in (1, 14, 2000)]
        for kind, records in charts + [("history", history()), ("samples", samples())]:
            for width in ("400", "720"):
                with self.subTest(kind=kind, records=len(records), width=width):
                    self.show(["json2svg", "--kind", kind, "--width", width], records)
                    self.assertEqual(self.browser.execute_script(MISPLACED_TEXTS), [])


unittest.main()
