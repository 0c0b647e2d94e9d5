// == the default order
show(["b", "a", "B", "A", "é", "e", "Z", "_x", "10", "9", "", " ", "ß", "ss", "😀", "я", "中", "a-b", "ab", "a b"].sort((a, b) => a.localeCompare(b)));
// == numeric order
const files = ["file10.txt", "file2.txt", "File1.txt", "file02.txt", "v1.10.0", "v1.9.3", "file100000000000000000000"];
show(files.toSorted((a, b) => a.localeCompare(b, undefined, { numeric: true })), files.toSorted(new Intl.Collator("en-u-kn").compare), files.toSorted(Intl.Collator().compare));
// == sensitivity
for (const sensitivity of ["base", "accent", "case", "variant"]) show(["a", "A", "á", "Á", "b"].map((other) => "a".localeCompare(other, "en", { sensitivity })));
// == which case comes first
for (const locale of ["en", "da", "en-u-kf-upper"]) {
  for (const caseFirst of [undefined, "upper", "lower", "false"]) {
    const collator = new Intl.Collator(locale, { caseFirst });
    show(["a", "B", "A", "b"].sort(collator.compare), settings(collator));
  }
}
// == the order of each locale
const words = "z ä a å aa ö o ñ n ch h d ı i I İ č c ł l ő cs ё е ж ґ 中 阿 一 あ ア 亜 가 漢 côte coté ก เก ă â".split(" ");
for (const locale of locales) show(locale, words.toSorted(new Intl.Collator(locale).compare).join(" "), new Intl.Collator(locale).resolvedOptions());
// == other collations
const names = ["Müller", "Mueller", "Muffler", "中", "阿", "一", "ch", "d", "cz", "😀", "🐱"];
for (const [locale, options] of [["de-u-co-phonebk"], ["de", { collation: "phonebk" }], ["zh-u-co-stroke"], ["es-u-co-trad"], ["en-u-co-emoji"], ["en-u-co-phonebk"], ["de", { usage: "search" }]]) {
  const collator = new Intl.Collator(locale, options);
  show(names.toSorted(collator.compare));
}
// == punctuation and equivalent forms
show("a-b".localeCompare("ab", "en", { ignorePunctuation: true }), "a-b".localeCompare("ab"), "a-b".localeCompare("ab", "th"), "a-b".localeCompare("ab", "th", { ignorePunctuation: false }));
show("é".localeCompare("e\u0301"), "a\u0323\u0307".localeCompare("a\u0307\u0323"), "\ud800".localeCompare("a"), "undefined".localeCompare(), "1".localeCompare(1), "a\0b".localeCompare("ab"));
// == case
for (const locale of [undefined, "en", "tr", "az", "lt", "el", "de-DE", "sw", ["tr", "en"]]) show("Iİiı ßΣΑΣ Ì ά ŉ".toLocaleLowerCase(locale), "Iİiı ßσας i̇ ά ŉ".toLocaleUpperCase(locale));
show("ß".repeat(300).toLocaleUpperCase().length, "".toLocaleLowerCase(), "x".repeat(256).toLocaleUpperCase().length);
// == arrays
const loop = [1000];
loop.push(loop);
show([1234.5, moment, null, undefined, "x", [1e6, 5n]].toLocaleString("de", { timeZone: "UTC" }), new Float64Array([1234.5, 2]).toLocaleString("de"), loop.toLocaleString(), [].toLocaleString());
// == lists in each locale
for (const locale of locales) {
  for (const type of ["conjunction", "disjunction", "unit"]) show(["long", "short", "narrow"].map((style) => new Intl.ListFormat(locale, { type, style }).format(["a", "b", "iglesia"])));
}
// == lists of each length
const format = new Intl.ListFormat("en");
for (const list of [[], ["a"], ["a", "b"], new Set("abcd"), undefined]) show(format.format(list), format.formatToParts(list));
show(format.resolvedOptions(), format.format(["a", "", "c"]));
// == plurals in each locale
for (const locale of locales) {
  for (const type of ["cardinal", "ordinal"]) {
    const rules = new Intl.PluralRules(locale, { type });
    show([0, 1, 1.5, 2, 3, 5, 11, 21, 22, 101, 1e6, -1, NaN].map((n) => rules.select(n)).join(), rules.resolvedOptions());
  }
}
// == plurals of rounded numbers and ranges
show(new Intl.PluralRules("en", { minimumFractionDigits: 1 }).select(1), new Intl.PluralRules("en", { maximumFractionDigits: 0 }).select(1.2));
show(["en", "ru", "fr"].map((locale) => [[0, 1], [1, 2], [2, 21]].map(([from, to]) => new Intl.PluralRules(locale).selectRange(from, to))));
// == relative times in each locale
for (const locale of locales) {
  for (const numeric of ["always", "auto"]) {
    const format = new Intl.RelativeTimeFormat(locale, { numeric });
    show([-2, -1, -0, 0, 1, 1.5, 1000].map((n) => format.format(n, "day")));
  }
}
// == units of relative times
for (const style of ["long", "short", "narrow"]) {
  const format = new Intl.RelativeTimeFormat("en", { style, numeric: "auto" });
  for (const unit of ["year", "quarters", "month", "weeks", "day", "hours", "minute", "second"]) show(format.format(-1, unit), format.format(0, unit), format.formatToParts(12345.6, unit));
  show(format.resolvedOptions(), format.formatToParts(1, "day"));
}
// == graphemes, words and sentences
for (const granularity of ["grapheme", "word", "sentence"]) {
  const segments = new Intl.Segmenter("en", { granularity }).segment("Hi 👨‍👩‍👧 🇳🇴! It's 3.5 e\u0301. 한국어 Done");
  show([...segments].map(({ segment, index, isWordLike }) => [segment, index, isWordLike]), segments.containing(5), segments.containing(99), segments.containing());
}
show([...new Intl.Segmenter().segment("")], [...new Intl.Segmenter("ja").segment("日本語")].length, new Intl.Segmenter().resolvedOptions());
// == names of things
const codes = { region: ["US", "DE", "419", "QQ"], language: ["fr", "en-GB", "zh-Hant", "sw", "qqq"], script: ["Latn", "Hans"], currency: ["USD", "eur", "QQQ"],
  calendar: ["gregory", "roc"], dateTimeField: ["year", "weekOfYear", "dayPeriod", "timeZoneName", "day", "weekday", "second"] };
for (const [type, list] of Object.entries(codes)) {
  for (const locale of ["en", "fr", "ja"]) {
    for (const more of [{}, { style: "short" }, { style: "narrow", fallback: "none", languageDisplay: "standard" }]) {
      const names = new Intl.DisplayNames(locale, { type, ...more });
      show(list.map((code) => names.of(code)), names.resolvedOptions());
    }
  }
}
// == wrong arguments
fails(() => "a".localeCompare("b", "en", { sensitivity: "high" }), () => String.prototype.localeCompare.call(null, "a"), () => new Intl.ListFormat().format([1]),
  () => new Intl.ListFormat("en", "long"), () => new Intl.RelativeTimeFormat().format(1, "decade"), () => new Intl.RelativeTimeFormat().format(NaN, "day"),
  () => Intl.PluralRules(), () => new Intl.PluralRules().selectRange(1), () => new Intl.DisplayNames("en"), () => new Intl.DisplayNames("en", { type: "region" }).of("USA"));
// == long texts made of pieces
let long = "";
for (let i = 0; i < 3000; i++) long += i % 2 ? "ıé" : "piece ";
show(`${long}b`.localeCompare(`${long}a`), long.slice(1000, 9000).localeCompare(long.slice(1000, 9001)), long.toLocaleUpperCase("tr").slice(-20), new Intl.ListFormat().format([long, long]).length);
