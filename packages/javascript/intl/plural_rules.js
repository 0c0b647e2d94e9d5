// Intl.PluralRules.
import * as icu from "gg-internal:icu";
import { digitsSkeleton, readDigits } from "./digits.js";
import { memoized } from "./memo.js";
import { Choice } from "./negotiation.js";
import { openNumberRanges, openNumbers, rangeEnd } from "./number_format.js";
import { Options } from "./options.js";

const order = ["zero", "one", "two", "few", "many", "other"];
const openPlurals = memoized(icu.openPlurals);

export class PluralRules {
  #locale;
  #type;
  #precision;
  #skeleton;
  #plurals;

  constructor(locales = undefined, given = undefined) {
    const options = new Options(given, "Intl.PluralRules");
    const { base, language } = new Choice(locales, options);
    // No other region has rules of its own.
    this.#locale = base === "pt-PT" ? base : language;
    this.#type = options.choice("type", ["cardinal", "ordinal"], "cardinal");
    options.choice("notation", ["standard"]);
    this.#precision = readDigits(options, 0, 3, false);
    this.#skeleton = digitsSkeleton(this.#precision);
    this.#plurals = openPlurals(this.#locale, this.#type === "ordinal");
  }

  select(value) {
    return icu.pluralOf(openNumbers(this.#locale, this.#skeleton), +value, this.#plurals);
  }

  selectRange(start, end) {
    const ranges = openNumberRanges(this.#locale, this.#skeleton);
    return icu.pluralOfRange(ranges, rangeEnd(start, "startRange"), rangeEnd(end, "endRange"), this.#plurals);
  }

  resolvedOptions() {
    const present = icu.pluralCategories(this.#plurals);
    const pluralCategories = order.filter((category) => present.includes(category));
    return { locale: this.#locale, type: this.#type, ...this.#precision.digits, pluralCategories, ...this.#precision.rounding };
  }
}
