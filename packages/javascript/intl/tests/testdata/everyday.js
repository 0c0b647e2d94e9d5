const newYear = new Date("2026-01-01T03:00:00Z");
console.log(newYear.toLocaleDateString("en-US", { timeZone: "America/New_York", year: "numeric", month: "long", day: "numeric" }));
console.log(["file10", "file2", "file1"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true })).join(" "));
console.log((1234.5).toLocaleString("en-US", { style: "currency", currency: "USD" }));
console.log(new Intl.NumberFormat("de-DE", { style: "currency", currency: "EUR", roundingMode: "halfEven" }).format(1234.5));
console.log(Intl.DateTimeFormat().resolvedOptions().timeZone);
console.log(
  new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-1, "day"),
  new Intl.PluralRules("pl").select(3),
  new Intl.ListFormat("en").format(["a", "b", "c"]),
);
