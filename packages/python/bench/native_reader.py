import os

total = 0
for name in sorted(os.listdir("small")):
    with open(f"small/{name}", encoding="utf-8") as file:
        total += len(file.read())
assert total == 2000 * 1000
