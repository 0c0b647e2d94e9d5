import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import * as gg from "gg";

await new Promise((resolve) => setTimeout(() => resolve(0), 1));
const strict = (function (this: unknown) {
  return this === undefined;
})();
const present = [
  new Set([1]).union(new Set([2])).values().toArray().toSorted().at(-1),
  new Intl.NumberFormat("de").format(0.5) === "0,5",
  Buffer.from("é").length === 2,
  new URL("a", "http://b/").href === "http://b/a",
  fs.existsSync(path.join(process.cwd(), ".")),
  hash("md5", ""),
  gg.files.tree(),
  strict,
];
const absent = ["require", "document"].filter((name) => name in globalThis);
if (!present.every(Boolean) || absent.length > 0) throw new Error(`${present} ${absent}`);
