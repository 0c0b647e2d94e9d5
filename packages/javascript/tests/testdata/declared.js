// Prints each value in the workspace's values.json that the guest lacks, and then how many there were.
import fs from "node:fs";

const paths = JSON.parse(fs.readFileSync("values.json", "utf8"));
for (const [owner, ...path] of paths) {
  const root = owner === "globalThis" ? globalThis : (await import(owner)).default;
  const holder = path.slice(0, -1).reduce((value, name) => value?.[name], root);
  if (!(path.at(-1) in Object(holder))) console.log([owner, ...path].join("."));
}
console.log(paths.length);
