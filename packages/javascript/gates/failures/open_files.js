import fs from "node:fs";

for (;;) fs.openSync("/tmp/held", "w"); // ### program_throw "EMFILE: too many open files"
