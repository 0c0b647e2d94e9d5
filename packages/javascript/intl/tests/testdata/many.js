const numbers = Array.from({ length: 10_000 }, (_, i) => i);
const names = numbers.map((i) => `item ${(i * 7919) % numbers.length}`).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
console.log([names[0], names[1], names.at(-1)].join(", "));
console.log(numbers.map((i) => i.toLocaleString("en-US", { style: "currency", currency: "USD" })).at(-1));
console.log(numbers.map((i) => new Date(i * 61_000).toLocaleDateString("en-US", { timeZone: "UTC", dateStyle: "short" })).at(-1));
