import {
  readFile,
  readFiles, // ### program_unknown_name "'readFiles' in module 'gg:files'"
  writeFile,
} from "gg:files";

writeFile("all.txt", readFile("a.txt") + readFiles());
