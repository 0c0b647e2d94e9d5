import fs from "node:fs";
import { views } from "gg";

fs.chmodSync("run.sh", 0o755);
fs.copyFileSync("secret", "copy");
views.openText("writable", ["secret", "locked"].map((path) => (fs.statSync(path).mode & 0o200) !== 0).join(" "));
const names = fs.readdirSync("odd", { recursive: true, encoding: "utf8" });
views.openText("found", String(names.filter((name) => name.endsWith(".txt")).length));
