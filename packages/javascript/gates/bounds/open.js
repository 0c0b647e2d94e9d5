import fs from "node:fs";

for (;;) fs.openSync("/tmp/held", "w");
