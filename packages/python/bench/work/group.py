"""Loads a CSV file and groups its rows."""

import csv
from collections import Counter

with open("orders.csv", newline="") as file:
    rows = list(csv.DictReader(file))
totals: Counter[str] = Counter()
for row in rows:
    totals[row["region"]] += int(row["cents"])
print("TITLE", len(rows), len(totals), max(totals.values()))
