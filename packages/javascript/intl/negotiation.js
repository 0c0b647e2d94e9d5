// Chooses the locale that a service works in.
import * as icu from "gg-internal:icu";
import { Locale } from "./locale.js";
import { memoized } from "./memo.js";
import { Options } from "./options.js";
import { baseName, canonical, parse, withKeywords } from "./tags.js";

const defaultLocale = "en-US";

/** Programs write these to ask for the default. */
const noLanguage = ["default", "und"];

export function getCanonicalLocales(locales) {
  if (locales === undefined) return [];
  if (locales === null) throw new TypeError("Incorrect locale information provided");
  const list = typeof locales === "string" || locales instanceof Locale ? [locales] : locales;
  const tags = new Set();
  Array.prototype.forEach.call(list, (each) => {
    if (typeof each !== "string" && Object(each) !== each) throw new TypeError("Language ID should be string or object.");
    tags.add(canonical(`${each}`));
  });
  return [...tags];
}

/** A region's data may be filed under its usual script, as zh-MY's is under zh-Hans-MY. */
function hasData(tag, ofCollation) {
  const has = (each) => icu.hasBundle(each.replaceAll("-", "_"), ofCollation);
  return has(tag) || (/^[a-z]+-[A-Z]{2}$/.test(tag) && has(icu.likelyTag(tag, true)));
}

/** A tag's parts, and as `base` the longest start of it that has data, if any has. */
const lookUp = memoized((tag, ofCollation = false) => {
  const parts = parse(tag);
  // Tables such as "units" lie beside the locales, whose languages have two or three letters.
  const names = parts.language.length > 3 ? [] : baseName(parts).split("-");
  while (names.length > 0 && !hasData(names.join("-"), ofCollation)) names.pop();
  return { ...parts, base: names.join("-") };
});

export const languages = () => icu.knownLocales().filter((id) => !id.includes("_") && icu.hasBundle(id));

function lacking(tag) {
  return new RangeError(`gg has no data for the locale ${tag}. It has these languages, in all their regions: ${languages().join(", ")}`);
}

function readMatcher(options) {
  options.choice("localeMatcher", ["lookup", "best fit"]);
}

export function supportedLocalesOf(locales, options = undefined) {
  const tags = getCanonicalLocales(locales);
  readMatcher(new Options(options, "supportedLocalesOf"));
  return tags.filter((tag) => lookUp(tag).base);
}

/** The first of a caller's locales. One without data throws, since any other would give another answer. */
export class Choice {
  /** The keywords of the caller's tag that are in effect. */
  #honoured = {};
  #asked;
  base;
  language;

  constructor(locales, options, ofCollation = false) {
    const tag = getCanonicalLocales(locales).find((each) => !noLanguage.includes(lookUp(each).language)) ?? defaultLocale;
    readMatcher(options);
    ({ base: this.base, language: this.language, keywords: this.#asked } = lookUp(tag, ofCollation));
    if (!this.base) throw lacking(tag);
  }

  /** A keyword's value in the caller's tag. */
  asked(key) {
    return this.#asked[key] === "" ? "true" : this.#asked[key];
  }

  /** A keyword's value: the option's or else the tag's, if `valid` accepts it. */
  keyword(key, option, valid) {
    const asked = this.asked(key);
    const value = [option, asked].find((each) => each !== undefined && valid(each));
    if (value === asked) this.#honoured[key] = value;
    return value;
  }

  numberingSystem(options) {
    const option = options.keyword("numberingSystem");
    if (option !== undefined && !icu.hasDigits(option)) throw new RangeError(`Invalid numberingSystem : ${option}`);
    return this.keyword("nu", option, icu.hasDigits) ?? numberingSystemOf(this.base);
  }

  /** The tag that resolvedOptions gives. */
  get locale() {
    return withKeywords(this.base, this.#honoured);
  }

  /** The tag that ICU is given. */
  with(keywords) {
    return withKeywords(this.base, keywords);
  }
}

const numberingSystemOf = memoized(icu.numberingSystemOf);
