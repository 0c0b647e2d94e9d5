// Writes to lacking.txt each value in values.json that is not there, and prints how many it looked for.
import fs from "node:fs";

const paths = JSON.parse(fs.readFileSync("values.json", "utf8"));
const lacking = [];
for (const [owner, ...path] of paths) {
  const root = owner === "globalThis" ? globalThis : (await import(owner)).default;
  const holder = path.slice(0, -1).reduce((value, name) => value?.[name], root);
  if (!(path.at(-1) in Object(holder))) lacking.push([owner, ...path].join("."));
}
fs.writeFileSync("lacking.txt", lacking.join("\n"));
console.log(paths.length);
