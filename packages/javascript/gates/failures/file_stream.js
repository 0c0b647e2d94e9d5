import fs from "node:fs";

fs.createReadStream("absent.txt"); // ### program_throw "ENOENT"
await new Promise((resolve) => setTimeout(resolve, 50));
