// Intl.NumberFormat.
import * as icu from "gg-internal:icu";
import { digitsSkeleton, readDigits } from "./digits.js";
import { memoized } from "./memo.js";
import { Choice } from "./negotiation.js";
import { defined, Options, widths } from "./options.js";
import { categories, partsOf } from "./parts.js";

export const units = `acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram hectare hour inch
  kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile mile-scandinavian milliliter millimeter millisecond
  minute month nanosecond ounce percent petabyte pound second stone terabit terabyte week yard year`.split(/\s+/);

// Each option's values, with their words in an ICU number skeleton.
const currencyWidths = { code: "iso-code", symbol: "short", narrowSymbol: "narrow", name: "full-name" };
const unitWidths = { long: "full-name", short: "short", narrow: "narrow" };
const signs = { auto: "auto", always: "always", exceptZero: "except-zero", negative: "negative", never: "never" };
const groupings = { min2: "min2", auto: "auto", always: "on-aligned", false: "off" };

/** By ICU's UNumberFormatFields. */
const partTypes = `integer fraction decimal exponentSeparator exponentMinusSign exponentInteger group currency percentSign literal sign unit
  compact approximatelySign`.split(/\s+/);

export const openNumbers = memoized(icu.openNumbers);
export const openNumberRanges = memoized(icu.openNumberRanges);

export const isCurrency = (code) => /^[A-Za-z]{3}$/.test(code);

function readStyle(options) {
  const style = options.choice("style", ["decimal", "percent", "currency", "unit"], "decimal");
  const currency = options.string("currency");
  if (currency === undefined && style === "currency") throw new TypeError("Currency code is required with currency style.");
  if (currency !== undefined && !isCurrency(currency)) throw new RangeError(`Invalid currency code : ${currency}`);
  const currencyDisplay = options.choice("currencyDisplay", Object.keys(currencyWidths), "symbol");
  const currencySign = options.choice("currencySign", ["standard", "accounting"], "standard");

  const unit = options.string("unit");
  if (unit === undefined && style === "unit") throw new TypeError("Unit is required with unit style.");
  const measures = unit?.split("-per-") ?? [];
  if (measures.length > 2 || !measures.every((each) => units.includes(each))) {
    throw new RangeError(`Invalid unit argument for Intl.NumberFormat() '${unit}'`);
  }
  const unitDisplay = options.choice("unitDisplay", widths, "short");

  if (style === "currency") return { style, currency: currency.toUpperCase(), currencyDisplay, currencySign };
  return style === "unit" ? { style, unit, unitDisplay } : { style };
}

function readGrouping(options, fallback) {
  const value = options.raw("useGrouping");
  if (value === undefined) return fallback;
  if (value === true) return "always";
  if (!value) return false;
  const choice = options.choice("useGrouping", ["min2", "auto", "always", "true", "false"]);
  return choice === "true" || choice === "false" ? fallback : choice;
}

function styleSkeleton({ style, currency, currencyDisplay, unit, unitDisplay }) {
  if (style === "currency") return `currency/${currency} unit-width-${currencyWidths[currencyDisplay]}`;
  if (style === "unit") return `unit/${unit} unit-width-${unitWidths[unitDisplay]}`;
  return style === "percent" ? "percent scale/100" : "";
}

function signSkeleton({ currencySign, signDisplay }) {
  if (currencySign !== "accounting" || signDisplay === "never") return `sign-${signs[signDisplay]}`;
  return signDisplay === "auto" ? "sign-accounting" : `sign-accounting-${signs[signDisplay]}`;
}

/** A number, or the text of a decimal that a number could not hold exactly. */
function exact(value) {
  if (typeof value === "number") return value;
  const primitive = Object(value) === value && !(value instanceof Date) ? value.valueOf() : value;
  if (typeof primitive === "bigint") return `${primitive}`;
  const number = +primitive;
  if (typeof primitive !== "string" || !Number.isFinite(number) || number === 0) return number;
  return /^\s*0[box]/i.test(primitive) ? `${BigInt(primitive)}` : primitive.trim();
}

/** One end of a range, as ICU reads a decimal. */
export function rangeEnd(value, name) {
  if (value === undefined) throw new TypeError(`Invalid ${name} : undefined`);
  const end = exact(value);
  if (Number.isNaN(end)) throw new RangeError(`Invalid ${name} : NaN`);
  return Object.is(end, -0) ? "-0" : `${end}`;
}

/** The type of the part that a field of a formatted `value` is. */
export function partType(id, value) {
  const type = partTypes[id];
  if (type === "sign") return value < 0 || Object.is(+value, -0) ? "minusSign" : "plusSign";
  if (type !== "integer") return type;
  if (Number.isNaN(value)) return "nan";
  return /Infinity/.test(value) ? "infinity" : type;
}

export class NumberFormat {
  #resolved;
  #tag;
  #skeleton;
  #numbers;
  #format;

  constructor(locales = undefined, given = undefined) {
    const options = new Options(given, "Intl.NumberFormat");
    const choice = new Choice(locales, options);
    const numberingSystem = choice.numberingSystem(options);
    const style = readStyle(options);
    const notation = options.choice("notation", ["standard", "scientific", "engineering", "compact"], "standard");
    const compact = notation === "compact";
    const places = style.currency && notation === "standard" ? icu.currencyDigits(style.currency) : undefined;
    const precision = readDigits(options, places ?? 0, places ?? (style.style === "percent" ? 0 : 3), compact);
    const compactDisplay = options.choice("compactDisplay", ["short", "long"], "short");
    const resolved = {
      locale: choice.locale,
      numberingSystem,
      ...style,
      ...precision.digits,
      useGrouping: readGrouping(options, compact ? "min2" : "auto"),
      notation,
      compactDisplay: compact ? compactDisplay : undefined,
      signDisplay: options.choice("signDisplay", Object.keys(signs), "auto"),
      ...precision.rounding,
    };
    this.#resolved = resolved;
    this.#tag = choice.with({ nu: numberingSystem });
    this.#skeleton = [
      styleSkeleton(style),
      compact ? `compact-${compactDisplay}` : notation.replace("standard", ""),
      digitsSkeleton(precision),
      `group-${groupings[resolved.useGrouping]}`,
      signSkeleton(resolved),
    ].join(" ");
    this.#numbers = openNumbers(this.#tag, this.#skeleton);
  }

  get format() {
    this.#format ??= (value) => icu.formatNumber(this.#numbers, exact(value), false);
    return this.#format;
  }

  #partType(id, value) {
    const type = partType(id, value);
    return type === "percentSign" && this.#resolved.style === "unit" ? "unit" : type;
  }

  formatToParts(value) {
    const number = exact(value);
    return partsOf(icu.formatNumber(this.#numbers, number, true), categories.number, (id) => this.#partType(id, number));
  }

  formatRange(start, end) {
    return icu.formatNumberRange(openNumberRanges(this.#tag, this.#skeleton), rangeEnd(start, "start"), rangeEnd(end, "end"), false);
  }

  formatRangeToParts(start, end) {
    const ends = [rangeEnd(start, "start"), rangeEnd(end, "end")];
    const formatted = icu.formatNumberRange(openNumberRanges(this.#tag, this.#skeleton), ...ends, true);
    return partsOf(formatted, categories.number, (id, side) => this.#partType(id, ends[side]), true);
  }

  resolvedOptions() {
    return defined(this.#resolved);
  }
}
