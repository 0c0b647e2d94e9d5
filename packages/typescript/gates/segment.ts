import * as gg from "gg";

await new Promise((resolve) => setTimeout(() => resolve(0), 1));
const strict = (function (this: unknown) {
  return this === undefined;
})();
const present = [[1].at(-1), new TextDecoder().decode(new TextEncoder().encode("é")), crypto.randomUUID(), gg.files.tree(), strict];
const absent = ["require", "process", "fetch", "Intl", "document"].filter((name) => name in globalThis);
if (!present.every(Boolean) || absent.length > 0) throw new Error(`${present} ${absent}`);
