// == a date in the host's zone
show(moment.toLocaleString(), moment.toLocaleDateString(), moment.toLocaleTimeString(), new Intl.DateTimeFormat().format(moment));
show(Intl.DateTimeFormat().resolvedOptions(), moment.toLocaleTimeString("en", { timeZoneName: "long" }), new Date(2026, 6, 1).toLocaleString("en", { timeZoneName: "short" }));
// == dates in each locale
for (const locale of locales) show(locale, moment.toLocaleString(locale), moment.toLocaleDateString(locale), moment.toLocaleTimeString(locale));
// == styles in each locale
for (const locale of locales) {
  for (const style of ["full", "long", "medium", "short"]) {
    show([{ dateStyle: style }, { timeStyle: style }, { dateStyle: style, timeStyle: "short" }].map((each) => moment.toLocaleString(locale, { ...each, timeZone: "Asia/Tokyo" })));
  }
}
// == components in each locale
for (const locale of locales) {
  for (const options of [{ weekday: "long", year: "numeric", month: "long", day: "numeric" }, { month: "short", day: "numeric" }, { month: "long" }, { weekday: "short" },
    { year: "2-digit", month: "2-digit", day: "2-digit", hour: "2-digit", minute: "2-digit" }, { era: "short" }, { hour: "numeric", dayPeriod: "long" }]) {
    const format = new Intl.DateTimeFormat(locale, options);
    show(format.format(moment), settings(format));
  }
}
// == every zone
for (const timeZone of Intl.supportedValuesOf("timeZone")) show(timeZone, moment.toLocaleString("en-GB", { timeZone, timeZoneName: "long" }));
// == names of zones
for (const timeZoneName of ["short", "long", "shortOffset", "longOffset", "shortGeneric", "longGeneric"]) {
  for (const locale of ["en", "de", "zh"]) {
    show(["UTC", "America/Los_Angeles", "Europe/Berlin", "Asia/Kolkata", "+05:45"].map((timeZone) => moment.toLocaleTimeString(locale, { timeZone, timeZoneName })));
  }
}
// == spellings of zones
for (const timeZone of ["utc", "GMT", "Etc/UTC", "Etc/GMT+5", "america/new_york", "US/Pacific", "Asia/Kolkata", "Europe/Kyiv", "EST", "PST", "CET", "+01", "-0330", "-00:00"]) {
  const format = new Intl.DateTimeFormat("en", { timeZone, timeStyle: "short" });
  show(format.resolvedOptions().timeZone, format.format(moment));
}
// == a change of the clocks
for (const time of ["2026-03-08T06:59:59Z", "2026-03-08T07:00:00Z", "2026-11-01T05:30:00Z", "2026-11-01T06:30:00Z", "2090-07-01T00:00:00Z", "1880-01-01T00:00:00Z"]) {
  show(new Date(time).toLocaleString("en-US", { timeZone: "America/New_York", timeZoneName: "short" }), new Date(time).toLocaleString());
}
// == hour cycles
const midnight = new Date("2026-01-01T00:05:00Z");
for (const locale of ["en-US", "en-GB", "de", "ja", "ja-JP", "en-u-hc-h23", "de-u-hc-h12"]) {
  for (const cycle of [{}, { hour12: true }, { hour12: false }, { hourCycle: "h11" }, { hourCycle: "h12" }, { hourCycle: "h23" }, { hourCycle: "h24" }]) {
    for (const shape of [{ hour: "numeric", minute: "numeric" }, { hour: "2-digit" }, { timeStyle: "medium" }, { dateStyle: "long", timeStyle: "short" }]) {
      const format = new Intl.DateTimeFormat(locale, { ...shape, ...cycle, timeZone: "UTC" });
      show(format.format(midnight), settings(format).hourCycle, settings(format).hour12);
    }
  }
}
// == fractions of a second
for (const fractionalSecondDigits of [1, 2, 3]) show(moment.toLocaleTimeString("de", { minute: "2-digit", second: "2-digit", fractionalSecondDigits }), moment.toLocaleString("en", { fractionalSecondDigits }));
// == what each method adds
for (const options of [{ hour: "numeric" }, { month: "long" }, { timeZoneName: "short" }, { era: "long" }, { hour12: false }]) {
  show(moment.toLocaleString("default", options), moment.toLocaleDateString([], options), moment.toLocaleTimeString(undefined, options));
}
// == distant dates
for (const time of [-8.64e15, 8.64e15, Date.UTC(1500, 0, 1), Date.UTC(-44, 2, 15), -1, NaN]) show(new Date(time).toLocaleString("en", { timeZone: "UTC", era: "short" }));
// == calendars
for (const calendar of Intl.supportedValuesOf("calendar")) {
  for (const locale of ["en", "ja", "zh", "he"]) show(calendar, moment.toLocaleDateString(locale, { calendar, dateStyle: "long" }), moment.toLocaleDateString(`${locale}-u-ca-${calendar}`));
}
show(new Date("2019-06-01").toLocaleDateString("ja-u-ca-japanese", { dateStyle: "full" }), new Date("1500-06-01").toLocaleDateString("en-u-ca-iso8601", { timeZone: "UTC" }));
// == parts of dates
for (const locale of ["en-US", "de", "ko", "zh-u-ca-chinese"]) {
  show(new Intl.DateTimeFormat(locale, { dateStyle: "full", timeStyle: "long", timeZone: "Europe/Paris" }).formatToParts(moment));
  show(new Intl.DateTimeFormat(locale, { era: "long", month: "long", second: "2-digit", fractionalSecondDigits: 2 }).formatToParts(moment));
}
// == ranges of dates
for (const locale of ["en-US", "de", "ja"]) {
  for (const options of [{}, { dateStyle: "long" }, { hour: "numeric", minute: "numeric" }, { month: "short", day: "numeric", hour: "numeric", hour12: false }]) {
    const format = new Intl.DateTimeFormat(locale, options);
    for (const later of [0, 36e5, 3 * 864e5, 400 * 864e5]) show(format.formatRange(moment, +moment + later), format.formatRangeToParts(moment, +moment + later));
  }
}
// == wrong options of dates
const make = (options) => new Intl.DateTimeFormat("en", options);
fails(() => make({ timeZone: "Mars/Olympus" }), () => make({ timeZone: "" }), () => make({ timeZone: "+25:00" }), () => make({ timeZone: "GMT+5" }), () => make({ timeZone: "Etc/Unknown" }),
  () => make({ month: "wide" }), () => make({ month: "constructor" }), () => make({ dateStyle: "long", hour: "numeric" }), () => make({ fractionalSecondDigits: 4 }),
  () => moment.toLocaleDateString("en", { timeStyle: "long" }), () => moment.toLocaleTimeString("en", { dateStyle: "long" }), () => make().format(new Date(NaN)),
  () => make().format("2026-01-01"), () => make().formatRange(moment), () => Date.prototype.toLocaleString.call(5));
