import tomllib
import urllib.request
from datetime import datetime, timedelta
from pathlib import Path

import bs4
import openpyxl
import tabulate
import tomli_w
from dateutil import parser, relativedelta, tz

book = openpyxl.Workbook()
book.active.append(["é", 2**40, 0.1, datetime(2024, 2, 29, 12)])
book.save("a.xlsx")
assert list(openpyxl.load_workbook("a.xlsx").active.values) == [("é", 2**40, 0.1, datetime(2024, 2, 29, 12))]

page = bs4.BeautifulSoup('<ul><li class="a">x &amp; y<li><a href="/b">z</a></ul>'.encode("utf-16"), "html.parser")
assert [link["href"] for link in page.select("ul a[href]")] == ["/b"]
assert page.li.contents[0] == "x & y"

assert tabulate.tabulate([["a", 1.5]], ["k", "v"], "github").splitlines()[2] == "| a   | 1.5 |"
assert tomllib.loads(tomli_w.dumps({"a": {"b": [1, "é"]}})) == {"a": {"b": [1, "é"]}}

assert parser.parse("31 Jan 2024") + relativedelta.relativedelta(months=1) == datetime(2024, 2, 29)
assert datetime(2024, 7, 1, tzinfo=tz.gettz("Europe/Paris")).utcoffset() == timedelta(hours=2)
assert tz.gettz("Nowhere/Else") is None

assert urllib.request.urlopen("data:,a%20b").read() == b"a b"

# A project's own copy of a package comes first.
Path("jinja2").mkdir()
Path("jinja2/__init__.py").write_text("from jinja2.utils import OWN\n")
Path("jinja2/utils.py").write_text("OWN = 1\n")
__import__("importlib").invalidate_caches()
assert __import__("jinja2").OWN == 1
