"""client.py URL: the conformance runner's client. It uses gg as a person would, and logs in whenever gg says to."""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

PROGRAM = """
from lib import server

for name, arguments in {"add_numbers": (5, 3), "test_tool": (), "test_reconnection": (), "status": ()}.items():
    if hasattr(server, name):
        print(getattr(server, name)(*arguments))
"""


def log_in() -> None:
    """Plays the browser. The runner's authorization servers approve at once."""
    command = [os.environ["GG"], "mcp", "login", "server", "--mcp-config", "mcp.json"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as login:
        for line in login.stderr or ():
            print(line, end="", file=sys.stderr)
            if line.startswith("http"):
                try:
                    urllib.request.urlopen(line.strip(), timeout=10).close()
                except OSError:
                    login.terminate()
                    raise


def main() -> int:
    given = json.loads(os.environ.get("MCP_CONFORMANCE_CONTEXT", "{}"))
    oauth = {
        "clientId": given.get("client_id", ""),
        "clientSecret": given.get("client_secret", ""),
        "clientMetadataUrl": "https://conformance-test.local/client-metadata.json",
    }
    Path("mcp.json").write_text(json.dumps({"mcpServers": {"server": {"url": sys.argv[1], "oauth": oauth}}}))
    Path("program.py").write_text(PROGRAM)
    Path("workspace").mkdir()
    command = [os.environ["GG"], "exec", "--workspace", "workspace", "--mcp-config", "mcp.json", "program.py"]
    for logins_left in 2, 1, 0:
        ran = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        print(ran.stdout, file=sys.stderr)
        if "gg mcp login" not in ran.stdout or not logins_left:
            break
        log_in()
    return ran.returncode


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_STATE_HOME"] = folder + "/state"
        sys.exit(main())
