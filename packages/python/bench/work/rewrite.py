"""Parses a JSON file, changes it and writes it again."""

import json
from pathlib import Path

orders = json.loads(Path("orders.json").read_text())
for order in orders:
    order["cents"] += len(order["tags"])
text = json.dumps(orders, separators=(",", ":"))
Path("out.json").write_text(text)
print("TITLE", len(orders), len(text))
