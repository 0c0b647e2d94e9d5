// Loads a CSV file and groups its rows.
import { readFileSync } from "node:fs";

const [head, ...lines] = readFileSync("orders.csv", "utf8").trimEnd().split("\n");
const names = head.split(",");
const rows = lines.map((line) => Object.fromEntries(line.split(",").map((field, i) => [names[i], field])));
const totals = new Map();
for (const row of rows) totals.set(row.region, (totals.get(row.region) ?? 0) + Number(row.cents));
console.log(`TITLE ${rows.length} ${totals.size} ${Math.max(...totals.values())}`);
