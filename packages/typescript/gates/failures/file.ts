import fs from "node:fs";

type Unused = string;

fs.readFileSync("absent.txt"); // ### program_throw "ENOENT: no such file or directory, open 'absent.txt'"
