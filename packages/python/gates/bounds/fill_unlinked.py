import os

with open("/tmp/large", "wb") as file:
    os.remove("/tmp/large")
    while True:
        file.write(bytes(1 << 20))
