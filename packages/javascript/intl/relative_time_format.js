// Intl.RelativeTimeFormat.
import * as icu from "gg-internal:icu";
import { memoized } from "./memo.js";
import { Choice } from "./negotiation.js";
import { partType } from "./number_format.js";
import { Options, widths } from "./options.js";
import { categories, partsOf } from "./parts.js";

/** In the order of ICU's URelativeDateTimeUnit. */
const units = ["year", "quarter", "month", "week", "day", "hour", "minute", "second"];
const openRelativeTimes = memoized(icu.openRelativeTimes);

const singular = (unit) => `${unit}`.replace(/s$/, "");

export class RelativeTimeFormat {
  #resolved;
  #times;

  constructor(locales = undefined, given = undefined) {
    const options = new Options(given, "Intl.RelativeTimeFormat");
    const choice = new Choice(locales, options);
    const numberingSystem = choice.numberingSystem(options);
    const style = options.choice("style", widths, "long");
    this.#resolved = { locale: choice.locale, style, numeric: options.choice("numeric", ["always", "auto"], "always"), numberingSystem };
    this.#times = openRelativeTimes(choice.with({ nu: numberingSystem }), widths.indexOf(style));
  }

  #formatted(value, unit, withFields) {
    const method = `Intl.RelativeTimeFormat.prototype.${withFields ? "formatToParts" : "format"}()`;
    if (!Number.isFinite(value)) throw new RangeError(`Value need to be finite number for ${method}`);
    const index = units.indexOf(singular(unit));
    if (index < 0) throw new RangeError(`Invalid unit argument for ${method} '${unit}'`);
    return icu.formatRelativeTime(this.#times, value, index, this.#resolved.numeric === "always", withFields);
  }

  format(value, unit) {
    return this.#formatted(+value, unit, false);
  }

  formatToParts(value, unit) {
    const parts = partsOf(this.#formatted(+value, unit, true), categories.number, (id) => partType(id, 0));
    return parts.map((part) => (part.type === "literal" ? part : { ...part, unit: singular(unit) }));
  }

  resolvedOptions() {
    return { ...this.#resolved };
  }
}
