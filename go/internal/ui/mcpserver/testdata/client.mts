// The official client runs one program, and prints what it saw as JSON. Arguments: a URL and a token, or a command.
import process from "node:process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";

function transport([target = "", ...args]: string[]): Transport {
  if (target.startsWith("http:")) {
    const headers = { Authorization: `Bearer ${args[0]}` };
    return new StreamableHTTPClientTransport(new URL(target), { requestInit: { headers } });
  }
  return new StdioClientTransport({ command: target, args, env: process.env as Record<string, string> });
}

const client = new Client({ name: "test", version: "1" });
await client.connect(transport(process.argv.slice(2)));
const { tools } = await client.listTools();
const result = await client.callTool({
  name: "run_program",
  arguments: { program: "print(6 * 7)", language: "python" },
});
console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), result }));
await client.close();
