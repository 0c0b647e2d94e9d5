// Reads every file of a folder.
import { readdirSync, readFileSync } from "node:fs";

let lines = 0;
for (const name of readdirSync("notes")) lines += readFileSync(`notes/${name}`, "utf8").split("\n").length - 1;
console.log(`TITLE ${lines}`);
