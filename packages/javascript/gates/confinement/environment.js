import { views } from "gg";

const values = "TARGETS".split(" ").map((name) => process.env[name] ?? "");
views.openText("found", `found:${values.join("")}`);
