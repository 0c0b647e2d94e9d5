// pack.mts COMPILER FOLDER OUT BUNDLE...: compiles Node's library into the archive that the shell's archive.c reads.
// That holds the modules of the Node that runs this, as FOLDER/library.json lists them, then FOLDER's own and the BUNDLEs.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { getSystemErrorMap } from "node:util";

interface Compiler {
  memory: WebAssembly.Memory;
  allocate(length: number): number;
  compile(source: number, length: number): number;
  size(): number;
}

const [compilerPath, folder, out, ...bundles] = process.argv.slice(2);
if (!compilerPath || !folder || !out) throw new Error("usage: pack.mts COMPILER FOLDER OUT BUNDLE...");

const read = (path: string): string => readFileSync(path, "utf8");
const { binding } = process as unknown as { binding<T>(name: string): T };
const library: { modules: Record<string, unknown>; internals: string[] } = JSON.parse(read(join(folder, "library.json")));

function isWanted(id: string): boolean {
  const listed = (name: string): boolean => (name.endsWith("/") ? id.startsWith(`internal/${name}`) : id === `internal/${name}`);
  return Object.hasOwn(library.modules, id) || library.internals.some(listed);
}

function constants(): string {
  const { fs, os, zlib } = binding<Record<string, unknown>>("constants");
  const all = { fs, os, zlib, uv: [...getSystemErrorMap()], version: process.version };
  return JSON.stringify(all, (_, value) => (value === Infinity ? "Infinity" : value)).replaceAll('"Infinity"', "Infinity");
}

const sources = new Map(Object.entries(binding<Record<string, string>>("natives")).filter(([id]) => isWanted(id)));
for (const file of globSync(["loader.js", "{bindings,modules,support}/**/*.js"], { cwd: folder }).sort()) {
  // One in modules takes the place of Node's own.
  sources.set(`gg/${file}`.replace(/^gg\/modules\/|\.js$/g, ""), read(join(folder, file)));
}
for (const file of bundles) sources.set(`gg/vendor/${basename(file, ".js")}`, read(file));
sources.set("gg/library", `module.exports = ${JSON.stringify({ modules: library.modules })};`);
sources.set("gg/constants", `module.exports = ${constants()};`);

// The compiler reads no clock and no file that matters, so every WASI call may do nothing.
const wasi = new Proxy({}, { get: () => (): number => 0 });
const { instance } = await WebAssembly.instantiate(readFileSync(compilerPath), { wasi_snapshot_preview1: wasi });
const compiler = instance.exports as unknown as Compiler;

function entry([id, source]: [string, string]): Buffer {
  const parameters = id.endsWith("/primordials")
    ? "globalThis, primordials"
    : "exports, require, module, process, internalBinding, primordials";
  const text = Buffer.from(`(function (${parameters}) {${source}\n})`);
  const start = compiler.allocate(text.length);
  text.copy(Buffer.from(compiler.memory.buffer), start);
  const end = compiler.compile(start, text.length);
  const result = Buffer.from(compiler.memory.buffer, end);
  if (compiler.size() === 0) throw new Error(`${id}: ${result.toString("utf8", 0, result.indexOf(0))}`);
  return Buffer.concat([
    Buffer.from(`${id}\0`),
    new Uint8Array(Uint32Array.of(compiler.size()).buffer),
    result.subarray(0, compiler.size()),
  ]);
}

writeFileSync(out, Buffer.concat([...[...sources].map(entry), Buffer.of(0)]));
