// Intl.Locale.
import * as icu from "gg-internal:icu";
import { defined, Options } from "./options.js";
import { baseName, canonical, isSubtag, parse, withKeywords } from "./tags.js";

export const hourCycles = ["h11", "h12", "h23", "h24"];
export const caseOrders = ["upper", "lower", "false"];

export class Locale {
  #tag;
  #parts;

  constructor(tag, given = undefined) {
    if (typeof tag !== "string" && Object(tag) !== tag) {
      throw new TypeError("First argument to Intl.Locale constructor must be a string or Intl.Locale object");
    }
    const parts = parse(canonical(`${tag}`));
    const options = new Options(given, "Intl.Locale");
    for (const kind of ["language", "script", "region"]) {
      const value = options.string(kind);
      if (value !== undefined && !isSubtag(kind, value))
        throw new RangeError(`Incorrect locale information provided: the ${kind} ${value}`);
      parts[kind] = value ?? parts[kind];
    }
    for (const name of ["firstDayOfWeek", "variants"]) {
      if (options.raw(name) !== undefined) throw new RangeError(`Intl.Locale has no option ${name} here`);
    }
    const keywords = defined({
      ca: options.keyword("calendar"),
      co: options.keyword("collation"),
      hc: options.choice("hourCycle", hourCycles),
      kf: options.choice("caseFirst", caseOrders),
      kn: options.flag("numeric")?.toString(),
      nu: options.keyword("numberingSystem"),
    });
    this.#tag = canonical(withKeywords(baseName(parts), { ...parts.keywords, ...keywords }) + parts.rest);
    this.#parts = parse(this.#tag);
  }

  get baseName() {
    return baseName(this.#parts);
  }

  get language() {
    return this.#parts.language;
  }

  get script() {
    return this.#parts.script;
  }

  get region() {
    return this.#parts.region;
  }

  get calendar() {
    return this.#parts.keywords.ca;
  }

  get caseFirst() {
    return this.#parts.keywords.kf;
  }

  get collation() {
    return this.#parts.keywords.co;
  }

  get hourCycle() {
    return this.#parts.keywords.hc;
  }

  get numberingSystem() {
    return this.#parts.keywords.nu;
  }

  get numeric() {
    return this.#parts.keywords.kn === "";
  }

  maximize() {
    return new Locale(icu.likelyTag(this.#tag, true));
  }

  minimize() {
    return new Locale(icu.likelyTag(this.#tag, false));
  }

  toString() {
    return this.#tag;
  }
}
