import os

while True:
    os.open("/tmp/held", os.O_CREAT | os.O_WRONLY)
