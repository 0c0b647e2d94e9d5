import { files, shell, views } from "gg";

const matches = files.search("hit");
const counted = shell.run("seq 1 10000").output.split("\n").length - 1;
const upper = shell.run("tr a-z A-Z; printf e >&2", { stdin: "abc" });
files.writeBytes("out.bin", files.readBytes("in.bin"));
const stat = files.stat("link");
views.openText("search", `${matches.length} ${files.search("hit", { limit: 1000 }).length} ${matches[0]?.text.length}`);
views.openText("shell", `${counted} ${upper.stdout} ${upper.stderr}`);
views.openText("stat", `${stat.size} ${stat.mode.toString(8)} ${stat.modified} ${stat.linkTarget}`);
