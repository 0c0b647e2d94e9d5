import assert from "node:assert/strict";
import { exec, execSync, spawn, spawnSync } from "node:child_process";
import crypto, { createHash } from "node:crypto";
import { EventEmitter, once } from "node:events";
import * as fs from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import os from "node:os";
import path, { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { TextDecoder as Decoder, inspect, promisify } from "node:util";
import { createGzip, gunzipSync } from "node:zlib";
import { files } from "gg";

const text: string = fs.readFileSync(join(os.tmpdir(), "a"), "utf8") + (await readFile("b")).toString("base64");
const entries: fs.Dirent[] = await readdir(path.resolve(process.cwd(), process.env.DIR ?? "."), { withFileTypes: true });
const sum: string = createHash("sha256").update(text).digest("hex") + crypto.createHmac("md5", "key").update(text).digest("hex");
const { stdout }: { stdout: string } = await promisify(exec)("ls");
const output: string = execSync("ls", { encoding: "utf8" }) + spawnSync("ls").stdout.toString() + stdout;
spawn("ls").on("close", (code) => code?.toFixed()).stdout.pipe(process.stdout);
for await (const line of createInterface({ input: fs.createReadStream("a") })) process.stdout.write(line.trim());
await pipeline(Readable.from([text]), createGzip(), fs.createWriteStream("a.gz"), { signal: AbortSignal.timeout(5) });
files.writeBytes("c", Buffer.concat([gunzipSync(files.readBytes("a.gz")), crypto.randomBytes(2)]));
const emitter = new EventEmitter<{ n: [number] }>().on("n", (n) => n.toFixed());
await Promise.race([once(emitter, "n"), sleep(1), new Promise(setImmediate)]);
const timer: NodeJS.Timeout = setTimeout(() => new AbortController().abort(), 1);
clearTimeout(timer);
try {
  assert.equal(new URL(`http://a/?${new URLSearchParams({ sum })}`).searchParams.get("sum"), inspect(entries) + output);
} catch (error) {
  process.exitCode = (error as NodeJS.ErrnoException).errno;
}
process.on("exit", () => new Decoder("latin1").decode(Buffer.from("a")));
process.exit(1);
