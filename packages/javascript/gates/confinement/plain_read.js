import fs from "node:fs";
import { views } from "gg";

let found = "found:";
for (const path of "TARGETS".split(" ")) {
  try {
    found += fs.readFileSync(path, "utf8");
  } catch {}
}
views.openText("found", found);
