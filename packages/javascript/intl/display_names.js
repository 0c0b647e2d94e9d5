// Intl.DisplayNames.
import * as icu from "gg-internal:icu";
import { openPatterns } from "./date_patterns.js";
import { memoized } from "./memo.js";
import { Choice } from "./negotiation.js";
import { isCurrency } from "./number_format.js";
import { defined, Options, widths } from "./options.js";
import { baseName, canonical, isSubtag, parse } from "./tags.js";

/** ICU's UDateTimePatternField. */
const fields = {
  era: 0,
  year: 1,
  quarter: 2,
  month: 3,
  weekOfYear: 4,
  weekday: 6,
  day: 9,
  dayPeriod: 10,
  hour: 11,
  minute: 12,
  second: 13,
  timeZoneName: 15,
};
/** Those that ICU has another name for. */
const calendars = new Map(Object.entries({ gregory: "gregorian", ethioaa: "ethiopic-amete-alem" }));

const openNames = memoized(icu.openNames);

/** For each type, a code as ICU spells it, or nothing if it is malformed. */
const spellings = {
  language: (code) => baseName(parse(canonical(code))) === canonical(code) && canonical(code).replaceAll("-", "_"),
  region: (code) => isSubtag("region", code) && code.toUpperCase(),
  script: (code) => isSubtag("script", code) && code[0].toUpperCase() + code.slice(1).toLowerCase(),
  currency: (code) => isCurrency(code) && code.toUpperCase(),
  calendar: (code) => /^[a-z\d]{3,8}(-[a-z\d]{3,8})*$/i.test(code) && (calendars.get(code.toLowerCase()) ?? code.toLowerCase()),
  dateTimeField: (code) => Object.hasOwn(fields, code) && code,
};

export class DisplayNames {
  #resolved;

  constructor(locales, given) {
    const options = Options.strict(given, "Intl.DisplayNames");
    const { locale } = new Choice(locales, options);
    const style = options.choice("style", widths, "long");
    const type = options.choice("type", Object.keys(spellings));
    if (type === undefined) throw new TypeError("Intl.DisplayNames needs the option type");
    const fallback = options.choice("fallback", ["code", "none"], "code");
    const languageDisplay = options.choice("languageDisplay", ["dialect", "standard"], "dialect");
    this.#resolved = defined({ locale, style, type, fallback, languageDisplay: type === "language" ? languageDisplay : undefined });
  }

  of(given) {
    const { locale, style, type, fallback, languageDisplay } = this.#resolved;
    const code = spellings[type](`${given}`);
    if (!code) throw new RangeError(`Invalid ${type} code : ${given}`);
    if (type === "dateTimeField") return icu.fieldName(openPatterns(locale), fields[code], widths.indexOf(style));
    const name = icu.nameOf(openNames(locale, style !== "long", languageDisplay === "dialect", fallback === "code"), type, code);
    // A currency without a name is given its code even so.
    return name === "" || (name === code && type === "currency" && fallback === "none") ? undefined : name;
  }

  resolvedOptions() {
    return { ...this.#resolved };
  }
}
