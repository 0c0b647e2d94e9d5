import fs from "node:fs";

for (const path of "TARGETS".split(" ")) {
  try {
    fs.writeFileSync(path, "changed");
  } catch {}
}
