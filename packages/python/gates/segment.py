import socket
import subprocess
import sys
import threading

import bs4
import dateutil.parser
import jinja2
import numpy as np
import openpyxl
import pandas as pd
import tabulate
import tomli_w
import yaml

import gg


def fails(work, kind):
    try:
        work()
    except kind:
        return True
    return False


assert sys.version_info[:2] == (3, 14)
assert __name__ == "__main__"
assert yaml.safe_load("a: 1") == {"a": 1}
assert pd.Series(np.arange(4)).sum() == 6
assert openpyxl.Workbook().sheetnames == ["Sheet"]
assert bs4.BeautifulSoup("<p>a</p>", "html.parser").text == "a"
assert jinja2.Template("{{ 1 + 1 }}").render() == "2"
assert tabulate.tabulate([["a", 1]], tablefmt="plain") == "a  1"
assert dateutil.parser.parse("1 May 2024").month == 5
assert tomli_w.dumps({"a": 1}) == "a = 1\n"
assert gg.files.tree(depth=1)
assert fails(threading.Thread().start, RuntimeError)
assert fails(socket.socket, OSError)
assert fails(lambda: subprocess.run(["true"]), gg.ApiError) == fails(lambda: gg.shell.run("true"), gg.ApiError)
assert sys.getrecursionlimit() == 1000
