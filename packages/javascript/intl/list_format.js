// Intl.ListFormat.
import * as icu from "gg-internal:icu";
import { memoized } from "./memo.js";
import { Choice } from "./negotiation.js";
import { Options, widths } from "./options.js";
import { categories, partsOf } from "./parts.js";

/** In the order of ICU's UListFormatterType. */
const types = ["conjunction", "disjunction", "unit"];
const partTypes = ["literal", "element"];
const openLists = memoized(icu.openLists);

function strings(list = []) {
  const items = [...list];
  for (const item of items) {
    if (typeof item !== "string") throw new TypeError(`Iterable yielded ${String(item)} which is not a string`);
  }
  return items;
}

export class ListFormat {
  #resolved;
  #lists;

  constructor(locales = undefined, given = undefined) {
    const options = Options.strict(given, "Intl.ListFormat");
    const { locale } = new Choice(locales, options);
    const type = options.choice("type", types, "conjunction");
    const style = options.choice("style", widths, "long");
    this.#resolved = { locale, type, style };
    this.#lists = openLists(locale, types.indexOf(type), widths.indexOf(style));
  }

  format(list) {
    return icu.formatList(this.#lists, strings(list), false);
  }

  formatToParts(list) {
    return partsOf(icu.formatList(this.#lists, strings(list), true), categories.list, (id) => partTypes[id]);
  }

  resolvedOptions() {
    return { ...this.#resolved };
  }
}
