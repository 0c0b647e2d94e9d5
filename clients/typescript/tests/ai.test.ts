import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, stepCountIs } from "ai";
import { Sandbox, tool } from "gg-sandbox";
import { sandboxTools } from "gg-sandbox/ai";
import { z } from "zod";

const call = (name: string, input: object) => ({
  tool_calls: [{ id: name, type: "function", function: { name, arguments: JSON.stringify(input) } }],
});

test("the AI SDK finishes a task", async () => {
  const start = 'import { readFileSync } from "node:fs";\nimport { price } from "lib:shop";\n';
  const replies = [
    call("search_docs", { query: "price" }),
    call("read_docs", { key: "nonesuch" }),
    call("run_program", { program: `${start}price("tea");` }),
    call("run_program", { program: `${start}console.log(price({ item: "tea" }) * Number(readFileSync("count.txt", "utf8")));` }),
    { content: "It costs 7.5." },
  ];
  const requests: { tools: unknown; messages: { content: string }[] }[] = [];
  await using server = createServer(async (request, response) => {
    const message = { role: "assistant", ...replies[requests.push(JSON.parse(await text(request))) - 1] };
    response.end(JSON.stringify({ choices: [{ message, finish_reason: "tool_calls" in message ? "tool_calls" : "stop" }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const model = createOpenAICompatible({ name: "scripted", baseURL, apiKey: "dummy" })("m");

  const workspace = mkdtempSync(`${tmpdir()}/`);
  writeFileSync(`${workspace}/count.txt`, "3\n");
  const price = tool({ input: z.object({ item: z.string() }), output: z.number(), execute: () => 2.5 });
  await using box = await Sandbox.open({ workspace, tools: { shop: { price } } });
  const result = await generateText({ model, tools: await sandboxTools(box), stopWhen: stepCountIs(9), prompt: "Price the order." });

  assert.equal(result.text, "It costs 7.5.");
  assert.match(JSON.stringify(requests[0]?.tools), /lib:shop/);
  for (const [i, words] of [/price/, /nonesuch/, /program\.ts.3/, /^Printed\n----\n7\.5$/].entries()) {
    assert.match(requests[i + 1]?.messages.at(-1)?.content ?? "", words);
  }
});
