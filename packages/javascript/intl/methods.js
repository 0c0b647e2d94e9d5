// The locale methods of numbers, dates, strings and arrays.
import * as icu from "gg-internal:icu";
import { Collator } from "./collator.js";
import { Dates } from "./date_time_format.js";
import { Memo } from "./memo.js";
import { getCanonicalLocales } from "./negotiation.js";
import { NumberFormat } from "./number_format.js";

/** The only languages with their own rules for case. ICU has those in its code, so every locale is served. */
const ownCasing = /^(az|el|hy|lt|tr)(?=-|$)/;

/** A text that stands for a call's locales and options, or undefined if they are more than plain data. */
function keyOf(locales, options) {
  if (locales !== undefined && typeof locales !== "string") return undefined;
  let key = locales === undefined ? "" : `${locales.length}:${locales}`;
  if (options === undefined) return key;
  if (options === null || Object.getPrototypeOf(options) !== Object.prototype) return undefined;
  for (const name in options) {
    const value = options[name];
    const type = typeof value;
    if (type === "string") key += `,${name}=${value.length}:${value}`;
    else if (type === "boolean" || type === "number") key += `,${name}=${value}`;
    else if (type !== "undefined") return undefined;
  }
  return key;
}

/** Returns a function like `make`, which spares a loop the making of the same formatter for each of its values. */
function reused(make) {
  const memo = new Memo();
  let lastKey;
  let last;
  return (locales, options) => {
    const key = keyOf(locales, options);
    if (key === undefined) return make(locales, options);
    if (key !== lastKey) {
      last = memo.get(key, make.bind(undefined, locales, options));
      lastKey = key;
    }
    return last;
  };
}

const numberFormat = reused((locales, options) => new NumberFormat(locales, options).format);
const comparison = reused((locales, options) => new Collator(locales, options).compare);

function numberMethods({ valueOf: unbox }) {
  return {
    toLocaleString(locales = undefined, options = undefined) {
      return numberFormat(locales, options)(unbox.call(this));
    },
  };
}

function dateMethod(name) {
  const { getTime } = Date.prototype;
  const dates = reused((locales, options) => new Dates(locales, options, `Date.prototype.${name}`));
  return {
    [name](locales = undefined, options = undefined) {
      const time = getTime.call(this);
      return Number.isNaN(time) ? "Invalid Date" : dates(locales, options).text(time);
    },
  };
}

function textOf(receiver, method) {
  if (receiver === undefined || receiver === null) throw new TypeError(`String.prototype.${method} called on null or undefined`);
  return `${receiver}`;
}

function changeCase(text, locales, toUpper) {
  return icu.changeCase(ownCasing.exec(getCanonicalLocales(locales)[0] ?? "")?.[0] ?? "", text, toUpper);
}

const stringMethods = {
  localeCompare(other, locales = undefined, options = undefined) {
    return comparison(locales, options)(typeof this === "string" ? this : textOf(this, "localeCompare"), other);
  },
  toLocaleLowerCase(locales = undefined) {
    return changeCase(textOf(this, "toLocaleLowerCase"), locales, false);
  },
  toLocaleUpperCase(locales = undefined) {
    return changeCase(textOf(this, "toLocaleUpperCase"), locales, true);
  },
};

/** The arrays that are being joined. One that holds itself is empty there. */
const joining = new Set();

const arrayMethods = {
  toLocaleString(locales = undefined, options = undefined) {
    if (joining.has(this)) return "";
    joining.add(this);
    try {
      const text = (_, index) =>
        this[index] === undefined || this[index] === null ? "" : `${this[index].toLocaleString(locales, options)}`;
      return Array.from({ length: this.length }, text).join(",");
    } finally {
      joining.delete(this);
    }
  },
};

/** Each prototype, with its methods. */
export const methods = [
  [Number.prototype, numberMethods(Number.prototype)],
  [BigInt.prototype, numberMethods(BigInt.prototype)],
  [Date.prototype, { ...dateMethod("toLocaleString"), ...dateMethod("toLocaleDateString"), ...dateMethod("toLocaleTimeString") }],
  [String.prototype, stringMethods],
  [Array.prototype, arrayMethods],
  [Object.getPrototypeOf(Int8Array.prototype), arrayMethods],
];
