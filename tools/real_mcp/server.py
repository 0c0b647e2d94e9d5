"""server.py TRANSPORT PORT: a server on whichever release of the Python SDK is installed."""

import os
import sys

from mcp import server as sdk

transport, port = sys.argv[1], int(sys.argv[2])
if hasattr(sdk, "MCPServer"):
    server, options = sdk.MCPServer("real"), {} if transport == "stdio" else {"port": port}
else:
    server, options = sdk.FastMCP("real", port=port), {}


@server.tool()
def pid() -> str:
    """Says which process this is."""
    return f"process {os.getpid()}"


print("A banner, which is not MCP.", flush=True)
server.run(transport, **options)
