import fs from "node:fs";

type Unused = string;

fs.createReadStream("absent.txt"); // ### program_throw "ENOENT"
await new Promise((resolve) => setTimeout(resolve, 50));
