import fs from "node:fs";

fs.readFileSync("absent.txt"); // ### program_throw "ENOENT: no such file or directory, open 'absent.txt'"
