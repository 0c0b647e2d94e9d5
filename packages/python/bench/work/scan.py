"""Runs a regular expression over a log."""

import re

failed = re.compile(r"ERROR \[(\w+)\] .* took (\d+)ms")
count = total = 0
with open("server.log") as log:
    for line in log:
        if match := failed.search(line):
            count += 1
            total += int(match[2])
print("TITLE", count, total)
