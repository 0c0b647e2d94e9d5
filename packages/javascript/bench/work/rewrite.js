// Parses a JSON file, changes it and writes it again.
import { readFileSync, writeFileSync } from "node:fs";

const orders = JSON.parse(readFileSync("orders.json", "utf8"));
for (const order of orders) order.cents += order.tags.length;
const text = JSON.stringify(orders);
writeFileSync("out.json", text);
console.log(`TITLE ${orders.length} ${text.length}`);
