import fs from "node:fs";

const file = fs.openSync("/tmp/large", "w");
for (;;) fs.writeSync(file, new Uint8Array(1 << 20));
