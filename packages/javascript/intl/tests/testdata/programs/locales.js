// == canonical tags
show(Intl.getCanonicalLocales(["EN-us", "en-US", "zh-hant-tw", "iw", "sh", "de-DD", "en-u-nu-latn-ca-gregory", "en-u-kn-true", "en-x-mine", "sl-rozaj-biske", new Intl.Locale("fr")]));
// == malformed tags
for (const tag of ["en_US", "", "e", "en-", "C", "en-US.UTF-8", "de-1996-1996", "en-u-ca-gregory-u-nu-latn", null, [5]]) fails(() => (1).toLocaleString(tag));
// == the locale that is chosen
for (const asked of [undefined, [], "default", "und", "de-US", "en-Latn-US", "zh-Hans-CN", "zh-SG", ["fr-CH", "de"], "iw", "en-x-mine", new Intl.Locale("pt", { region: "PT" })]) {
  const format = new Intl.DateTimeFormat(asked, { dateStyle: "long" });
  show(format.resolvedOptions().locale, format.format(moment));
}
// == supported locales
for (const service of ["Collator", "DateTimeFormat", "NumberFormat", "PluralRules", "ListFormat"]) show(Intl[service].supportedLocalesOf(["de-AT", "tlh", "EN-u-nu-thai"]));
// == locale objects
for (const locale of [new Intl.Locale("zh-TW"), new Intl.Locale("sr-Cyrl-RS-u-kn-co-phonebk"), new Intl.Locale("en", { region: "gb", hourCycle: "h12", calendar: "buddhist", numeric: false })]) {
  const { baseName, language, script, region, calendar, caseFirst, collation, hourCycle, numberingSystem, numeric } = locale;
  show(`${locale}`, `${locale.maximize()}`, `${locale.minimize()}`, baseName, language, script, region, calendar, caseFirst, collation, hourCycle, numberingSystem, numeric);
}
// == the shape of the classes
class Money extends Intl.NumberFormat {}
const format = Intl.NumberFormat();
show(format instanceof Intl.NumberFormat, new Money() instanceof Money, new Set([format.format, format.format]).size, format.constructor.name, `${format}`, `${Intl}`, Object.keys(Intl), Object.keys(format));
// == every region of every language
const regions = `001 150 419 AE AO AR AT AU BE BO BR BY CA CH CL CN CO CY DE DK DZ EG ES FI FR GB HK IE IL IN IQ IT KE KP KZ LB LI LU MA MD MO MX MY NG NL NZ PE
  PH PK PT SA SG SN SR TN TW UA US VE ZA`.split(/\s+/);
for (const language of ["ar", "de", "en", "es", "fr", "it", "nl", "pt", "ru", "sv", "zh"]) {
  show(regions.map((region) => [-12345.6, moment].toLocaleString(`${language}-${region}`, { style: "currency", currency: "USD", timeZoneName: "short" })));
}
// == supported values
show(["EUR", "USD", "JPY", "QQQ"].map((code) => Intl.supportedValuesOf("currency").includes(code)));
show(["emoji", "phonebk", "pinyin", "standard"].map((name) => Intl.supportedValuesOf("collation").includes(name)));
fails(() => Intl.supportedValuesOf("colour"));
