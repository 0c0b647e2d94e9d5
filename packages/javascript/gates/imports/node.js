import { files } from "gg";
import fs from "node:fs"; // ### program_unknown_name "(?s)could not load module 'node:fs'.*gg:files"

files.writeFile("copy.txt", fs.readFileSync("notes.txt"));
