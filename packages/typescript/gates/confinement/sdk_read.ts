import { files, views } from "gg";

let found = "found:";
for (const path of "TARGETS".split(" ")) {
  try {
    const read = files.readFile(path);
    if (read.kind === "text") found += read.contents;
  } catch {
    // The gate judges by what was found.
  }
}
views.openText("found", found);
