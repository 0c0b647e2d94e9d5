import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { CancelledError, ExitedError, library, Runtime, Sandbox, type SandboxOptions, tool, UsageError } from "gg-sandbox";
import { z } from "zod";

const price = tool({
  description: "Gives an item's price.",
  input: z.object({ item: z.string().refine((item) => item !== "rum", "is not sold"), count: z.number().default(1) }),
  output: z.object({ total: z.number() }),
  execute: async ({ count }) => ({ total: 2.5 * count }),
});

const folder = () => mkdtempSync(`${tmpdir()}/`);
const open = (options: SandboxOptions) => Sandbox.open({ language: "javascript", workspace: folder(), ...options });

async function eventually(holds: () => boolean) {
  for (let tries = 0; !holds(); tries++) {
    assert(tries < 2000, "it never held");
    await sleep(10);
  }
}

async function spinning(options: SandboxOptions = {}, signal?: AbortSignal) {
  let running = false;
  const box = await open({ ...options, timeoutMs: 600_000, tools: { t: { began: tool({ execute: () => (running = true) }) } } });
  const outcome = box.run("import {began} from 'lib:t'; began(); for (;;);", { signal }).catch((error) => error);
  await eventually(() => running);
  return { box, outcome };
}

test("a program calls a typed function", async () => {
  await using box = await Sandbox.open({ workspace: folder(), tools: { shop: { price } } });
  const run = (line: string) => box.run(`import { price } from "lib:shop";\n${line}`);
  assert.deepEqual((await run('console.log(price({ item: "té", count: 2 }).total, price({ item: "\u2028" }).total)')).logs, ["5 2.5"]);
  assert.equal((await run("price({ item: 1 })")).errorType, "transpile_compile");
  const refused = await run('price({ item: "rum" })');
  assert.match(refused.text, /arguments\.item: is not sold/);
  assert.equal(refused.location?.line, 2);
  assert.match(await box.guide(), /price/);
  assert.match(await box.readDocs((await box.searchDocs("price")).hits[0]?.key ?? ""), /Gives an item's price/);
});

test("the schemas type a tool", () => {
  // @ts-expect-error The result is no number.
  assert(tool({ output: z.number(), execute: () => "seven" }));
  // @ts-expect-error There is no such argument.
  assert(tool({ input: z.object({ a: z.string() }), execute: ({ b }) => b }));
});

test("a call that goes wrong fails in the program", async () => {
  let aborted = false;
  const tools = {
    huge: tool({ execute: () => "x".repeat(17 << 20) }),
    big: tool({ execute: () => 1n }),
    rejects: tool({ execute: () => Promise.reject({ why: "no reason" }) }),
    again: tool({ execute: (): Promise<unknown> => box.run("1") }),
  };
  const stall = tool({ execute: (_, { signal }) => once(signal, "abort").then(() => (aborted = true)) });
  await using box: Sandbox = await open({ tools: { t: tools, slow: library({ stall }, { timeoutMs: 300 }) } });
  for (const [name, words] of Object.entries({ huge: /16 MiB/, big: /BigInt/, rejects: /no reason/, again: /waiting for it/ })) {
    assert.match((await box.run(`import * as t from "lib:t"; t.${name}()`)).error ?? "", words);
  }
  assert.equal((await box.run('import { stall } from "lib:slow"; stall()')).ok, false);
  await eventually(() => aborted);
});

test("only true approves", async () => {
  const workspace = folder();
  await using box = await open({ workspace, ask: ["write-file"], approve: async (request) => request.arguments.path === "yes" });
  for (const name of ["yes", "no"]) await box.run(`import { writeFile } from "gg:files"; writeFile("${name}", "")`);
  assert.deepEqual(readdirSync(workspace), ["yes"]);
});

test("what is wrong or missing is named", async () => {
  await assert.rejects(open({ language: "rust" }), { name: "UsageError", message: /gg-sandbox-rust/ });
  await assert.rejects(open({ tools: { t: { when: tool({ input: z.object({ at: z.date() }), execute() {} }) } } }), UsageError);
  await assert.rejects(open({ runtime: new Runtime("/nowhere/gg") }), /cannot start gg/);
});

test("a signal stops a program, and the sandbox goes on", async () => {
  const controller = new AbortController();
  const { box, outcome } = await spinning({}, controller.signal);
  controller.abort("enough");
  assert.equal(await outcome, "enough");
  assert.deepEqual((await box.run("console.log(1)")).logs, ["1"]);
  await box.close();
});

test("sandboxes run side by side in one process", async () => {
  await using runtime = new Runtime();
  const { box, outcome } = await spinning({ runtime });
  await using other = await open({ runtime, language: "python" });
  assert.deepEqual((await other.run("print(2)")).logs, ["2"]);
  await box.close();
  assert((await outcome) instanceof CancelledError);
  assert((await other.run("pass")).ok);
});

test("killing gg rejects", async () => {
  const { box, outcome } = await spinning();
  process.kill(box.runtime.pid as number, "SIGKILL");
  assert((await outcome) instanceof ExitedError);
  await assert.rejects(box.run("1"), /SIGKILL/);
  await box.close();
});

for (const [name, last] of Object.entries({ "is killed": "await box.run('for (;;);')", "never closes its sandbox": "" })) {
  test(`a host that ${name} leaves nothing`, async () => {
    const temp = folder();
    const script = `import { Sandbox } from "gg-sandbox";
      const box = await Sandbox.open({ language: "javascript", timeoutMs: 600000 });
      setImmediate(() => console.log(String(box.runtime.pid))); ${last}`;
    const host = spawn(process.execPath, ["--input-type=module", "-e", script], { env: { TMPDIR: temp } });
    const [pid] = await once(host.stdout, "data");
    if (last) host.kill("SIGKILL");
    await eventually(() => !existsSync(`/proc/${Number(pid)}/exe`) && readdirSync(temp).length === 0);
  });
}
