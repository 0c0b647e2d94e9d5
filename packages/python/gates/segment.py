import socket
import sys
import threading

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
assert gg.files.tree(depth=1)
assert fails(threading.Thread().start, RuntimeError)
assert fails(socket.socket, OSError)
assert fails(lambda: __import__("subprocess"), ImportError)
assert sys.getrecursionlimit() == 1000
