// == plain numbers
for (const n of [0, -0, 1, 1234567.891, -0.0005, 0.0015, 1e21, 1e-7, NaN, -Infinity, Number.MAX_SAFE_INTEGER]) show(n.toLocaleString());
// == numbers in each locale
for (const locale of locales) show(locale, (-1234567.891).toLocaleString(locale), (1234).toLocaleString(locale));
// == currencies in each locale
for (const locale of locales) show(["USD", "EUR", "JPY", "kwd"].map((currency) => (-1234.565).toLocaleString(locale, { style: "currency", currency })));
// == how a currency is shown
for (const currencyDisplay of ["code", "symbol", "narrowSymbol", "name"]) {
  for (const currency of ["CAD", "CHF", "XYZ"]) show([1, 2.5].map(new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).format));
}
// == signs and accounting
for (const signDisplay of ["auto", "always", "exceptZero", "negative", "never"]) {
  for (const currencySign of ["standard", "accounting"]) {
    show([-5, -0, 0, 0.001, 5].map(new Intl.NumberFormat("en", { style: "currency", currency: "USD", signDisplay, currencySign }).format));
  }
}
// == whole currency
show((1234.5).toLocaleString("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 0 }));
show((1234.5).toLocaleString("en-US", { style: "currency", currency: "JPY", minimumFractionDigits: 3 }));
// == percentages
for (const locale of locales) show((0.12345).toLocaleString(locale, { style: "percent" }), (-12.5).toLocaleString(locale, { style: "percent", minimumFractionDigits: 1 }));
// == compact notation
for (const locale of locales) {
  for (const compactDisplay of ["short", "long"]) show([999, 1234, 15678, 999999, 2.5e9, 1e15].map(new Intl.NumberFormat(locale, { notation: "compact", compactDisplay }).format));
}
// == compact currency
for (const more of [{}, { maximumFractionDigits: 1 }, { maximumSignificantDigits: 3 }, { minimumFractionDigits: 1 }, { notation: "scientific" }]) {
  const format = new Intl.NumberFormat("en", { notation: "compact", style: "currency", currency: "USD", ...more });
  show([1.234, 1234567, 123456789].map(format.format));
}
// == scientific notation
for (const notation of ["scientific", "engineering"]) show([0, 12345.678, -0.00012].map(new Intl.NumberFormat("de", { notation }).format));
// == every unit
for (const unit of Intl.supportedValuesOf("unit")) {
  for (const locale of ["en", "ru", "ja"]) show(["long", "short", "narrow"].map((unitDisplay) => (2).toLocaleString(locale, { style: "unit", unit, unitDisplay })));
}
// == one unit per another
for (const unit of ["kilometer-per-hour", "megabyte-per-second", "mile-per-gallon", "liter-per-kilometer", "gram-per-acre", "meter-per-meter"]) {
  for (const locale of ["en", "de"]) show(["long", "short", "narrow"].map((unitDisplay) => (1.5).toLocaleString(locale, { style: "unit", unit, unitDisplay })));
}
// == counts of digits
for (const options of [{ minimumFractionDigits: 2 }, { maximumFractionDigits: 0 }, { minimumFractionDigits: 5 }, { maximumFractionDigits: 30 }, { minimumIntegerDigits: 4 },
  { maximumSignificantDigits: 2 }, { minimumSignificantDigits: 6 }, { minimumIntegerDigits: 2, useGrouping: false }, { minimumFractionDigits: "1" }]) {
  const format = new Intl.NumberFormat("en", options);
  show([0, 0.1, 1.005, 2.5, 98765.4321].map(format.format), format.resolvedOptions());
}
// == rounding modes
for (const roundingMode of ["ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven"]) {
  show([-2.5, -1.5, -0.4, 0.5, 1.5, 2.5, 2.6].map(new Intl.NumberFormat("en", { roundingMode, maximumFractionDigits: 0 }).format));
}
// == rounding steps and priorities
for (const options of [{ roundingIncrement: 5, minimumFractionDigits: 2, maximumFractionDigits: 2 }, { roundingIncrement: 250, maximumFractionDigits: 0 }, { roundingIncrement: 50, style: "currency", currency: "CHF" },
  { roundingPriority: "morePrecision", maximumFractionDigits: 1, maximumSignificantDigits: 3 }, { roundingPriority: "lessPrecision", minimumFractionDigits: 2, minimumSignificantDigits: 2 },
  { trailingZeroDisplay: "stripIfInteger", minimumFractionDigits: 2 }]) {
  const format = new Intl.NumberFormat("en", options);
  show([1, 1.234, 11.29, 1374.5].map(format.format), format.resolvedOptions());
}
// == grouping
for (const useGrouping of [true, false, "min2", "auto", "always", "false", 0]) {
  show(["en", "es", "en-IN"].map((locale) => [1234, 12345678].map(new Intl.NumberFormat(locale, { useGrouping }).format)));
}
// == big integers and exact decimals
const format = new Intl.NumberFormat("en", { maximumFractionDigits: 20 }).format;
show((2n ** 100n).toLocaleString(), (-5n).toLocaleString("de", { style: "currency", currency: "EUR" }));
show(["12345678901234567890.123456789", " 1e3 ", "0x1f", "", "-0", "abc", "+.5", "-Infinity", null, undefined, true, Object(7n), new Date(5), [3]].map(format));
// == numbering systems
for (const numberingSystem of Intl.supportedValuesOf("numberingSystem")) show(numberingSystem, (1234.5).toLocaleString("en", { numberingSystem }));
for (const locale of ["hi-u-nu-deva", "ar-EG-u-nu-latn", "en-u-nu-roman", "zh-u-nu-hanidec-ca-chinese"]) show((12).toLocaleString(locale), new Intl.NumberFormat(locale).resolvedOptions());
// == parts of numbers
for (const options of [{}, { style: "currency", currency: "EUR" }, { style: "percent" }, { notation: "compact", compactDisplay: "long" }, { notation: "scientific" },
  { style: "unit", unit: "percent" }, { style: "unit", unit: "liter", unitDisplay: "long", signDisplay: "always" }]) {
  for (const n of [-1234567.5, 0.002, NaN, -Infinity, -0]) show(new Intl.NumberFormat("fr", options).formatToParts(n));
}
// == ranges of numbers
for (const locale of ["en", "de", "ja"]) {
  const format = new Intl.NumberFormat(locale, { style: "currency", currency: "EUR", maximumFractionDigits: 0 });
  for (const [from, to] of [[3, 5000], [2.9, 3.1], [-5, 5n], [0, Infinity]]) show(format.formatRange(from, to), format.formatRangeToParts(from, to));
}
// == resolved options of numbers
for (const options of [undefined, { style: "currency", currency: "usd" }, { style: "unit", unit: "byte" }, { notation: "compact" }, { style: "percent", currency: "EUR" }]) {
  show(Intl.NumberFormat("en-GB", options).resolvedOptions());
}
// == wrong options of numbers
const make = (options) => new Intl.NumberFormat("en", options);
fails(() => make({ style: "currency" }), () => make({ style: "money" }), () => make({ currency: "dollars" }), () => make({ style: "unit" }), () => make({ unit: "furlong" }),
  () => make({ maximumFractionDigits: 101 }), () => make({ minimumFractionDigits: 3, maximumFractionDigits: 1 }), () => make({ roundingIncrement: 3 }), () => make(null),
  () => make({ roundingIncrement: 5, maximumSignificantDigits: 2 }), () => make({ useGrouping: "often" }), () => make().formatRange(1), () => make().formatRange(NaN, 1),
  () => make().format(Symbol()), () => Number.prototype.toLocaleString.call("1"));
// == options that change between calls
const options = { maximumFractionDigits: 1 };
show((1.234).toLocaleString("en", options));
options.maximumFractionDigits = 2;
show((1.234).toLocaleString("en", options), (1.234).toLocaleString("en", Object.create({ maximumFractionDigits: 0 })));
show((1234).toLocaleString("en", { useGrouping: false }), (1234).toLocaleString("en", { useGrouping: "false" }));
// == many formatters
let length = 0;
for (let i = 0; i < 500; i++) length += (i / 7).toLocaleString("en", { maximumFractionDigits: i % 25, minimumIntegerDigits: 1 + (i % 21) }).length;
show(length);
