import sys
import time

ending: str = "ENDING"
print("first line")
print("complaint", file=sys.stderr)
print("last words", end="")
if ending == "throw":
    raise ValueError("boom")
if ending == "exit":
    sys.exit(3)
if ending == "sleep":
    time.sleep(600)
while ending == "loop":
    pass
