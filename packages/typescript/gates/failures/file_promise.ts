import fs from "node:fs/promises";

type Unused = string;

async function load() {
  await fs.writeFile("/tmp/a", "a");
  return await fs.readFile("absent.txt"); // ### program_throw "ENOENT"
}

await load();
