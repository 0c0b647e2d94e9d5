"""Adds up the amounts in the workspace's CSV files by supplier, and writes the totals to totals.yaml."""

import csv
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

import yaml

import gg

totals: defaultdict[str, Decimal] = defaultdict(Decimal)
for path in sorted(Path().rglob("*.csv")):
    with path.open(newline="", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            if "supplier" in row and "amount" in row:
                totals[row["supplier"]] += Decimal(row["amount"])

report = yaml.safe_dump({supplier: str(total) for supplier, total in totals.items()}, allow_unicode=True)
gg.files.write_file("totals.yaml", report)
gg.views.open_text("totals by supplier", report)
