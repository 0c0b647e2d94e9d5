"""restart.py PYTHON TRANSPORT: kills a server between two calls of one program, and wants the second call to work."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

SERVER = str(Path(__file__).resolve().with_name("server.py"))
PROGRAM = """
import os, time
from lib import server

with open("partial", "w") as file:
    file.write(str(server.pid()))
os.rename("partial", "first")
while not os.path.exists("restarted"):
    time.sleep(0.05)
print(server.pid())
"""


def wait_for(what: str, happened: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 30
    while not happened():
        if time.monotonic() > deadline:
            sys.exit(f"gave up waiting for {what}")
        time.sleep(0.05)


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def process_in(text: str) -> int:
    found = re.search(r"process (\d+)", text)
    return int(found[1]) if found else sys.exit(f"no answer in: {text}")


def check(python: str, transport: str, running: ExitStack) -> None:
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [python, SERVER, transport, str(port)]

    def serve() -> None:
        if transport != "stdio":
            running.callback(running.enter_context(subprocess.Popen(command)).kill)
            wait_for("the server", lambda: listens(port))

    # No entry names its type, so gg must find out.
    address = f"http://127.0.0.1:{port}/" + ("sse" if transport == "sse" else "mcp")
    entry = {"command": python, "args": command[1:]} if transport == "stdio" else {"url": address}
    Path("mcp.json").write_text(json.dumps({"mcpServers": {"server": entry}}))
    Path("program.py").write_text(PROGRAM)
    serve()
    run = [os.environ["GG"], "exec", "--timeout", "60s", "--mcp-config", "mcp.json", "program.py"]
    gg = running.enter_context(subprocess.Popen(run, stdout=subprocess.PIPE, text=True))
    running.callback(gg.terminate)

    wait_for("the first call", Path("first").exists)
    first = process_in(Path("first").read_text())
    os.kill(first, signal.SIGKILL)
    time.sleep(1)
    serve()
    Path("restarted").touch()
    output = gg.communicate(timeout=60)[0]
    if gg.returncode != 0 or process_in(output) == first:
        sys.exit(f"the call after the restart gave: {output}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        os.chdir(folder)
        check(sys.argv[1], sys.argv[2], running)
