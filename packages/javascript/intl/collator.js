// Intl.Collator.
import * as icu from "gg-internal:icu";
import { caseOrders } from "./locale.js";
import { memoized } from "./memo.js";
import { Choice } from "./negotiation.js";
import { Options } from "./options.js";

// ICU's UColAttribute and UColAttributeValue.
const attributes = { alternate: 1, caseFirst: 2, caseLevel: 3, normalization: 4, strength: 5, numeric: 7 };
const [off, on, shifted, notIgnorable] = [16, 17, 20, 21];
const caseValues = { upper: 25, lower: 24, false: off };
const strengths = { base: 0, accent: 1, case: 0, variant: 2 };

export const collationsOf = memoized((tag) => {
  const names = icu.collationsOf(tag).map((name) => icu.keywordValue("co", name));
  return names.filter((name) => name !== "standard" && name !== "search");
});

/** What is undefined stays as the locale has it. */
const open = memoized((tag, sensitivity, ignorePunctuation, numeric, caseFirst) => {
  const collator = icu.openCollator(tag);
  const settle = (name, value) => icu.collatorAttribute(collator, attributes[name], value);
  settle("normalization", on);
  settle("strength", strengths[sensitivity]);
  settle("caseLevel", sensitivity === "case" ? on : off);
  const order = settle("caseFirst", caseValues[caseFirst]);
  return {
    collator,
    ignorePunctuation: settle("alternate", { true: shifted, false: notIgnorable }[ignorePunctuation]) === shifted,
    numeric: settle("numeric", { true: on, false: off }[numeric]) === on,
    caseFirst: caseOrders.find((name) => caseValues[name] === order),
  };
});

export class Collator {
  #resolved;
  #compare;

  constructor(locales = undefined, given = undefined) {
    const options = new Options(given, "Intl.Collator");
    const usage = options.choice("usage", ["sort", "search"], "sort");
    const choice = new Choice(locales, options, true);
    const collation = choice.keyword(
      "co",
      options.keyword("collation"),
      (name) => usage === "sort" && collationsOf(choice.base).includes(name),
    );
    const kn = choice.keyword("kn", options.flag("numeric")?.toString(), (value) => value === "true" || value === "false");
    const kf = choice.keyword("kf", options.choice("caseFirst", caseOrders), (value) => caseOrders.includes(value));
    const sensitivity = options.choice("sensitivity", Object.keys(strengths), "variant");
    const tag = choice.with({ co: usage === "search" ? usage : collation });
    const { collator, ignorePunctuation, numeric, caseFirst } = open(tag, sensitivity, options.flag("ignorePunctuation"), kn, kf);
    this.#resolved = {
      locale: choice.locale,
      usage,
      sensitivity,
      ignorePunctuation,
      collation: collation ?? "default",
      numeric,
      caseFirst,
    };
    this.#compare = (left, right) => icu.compare(collator, `${left}`, `${right}`);
  }

  get compare() {
    return this.#compare;
  }

  resolvedOptions() {
    return { ...this.#resolved };
  }
}
