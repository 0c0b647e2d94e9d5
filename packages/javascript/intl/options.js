// Reads the options that every service takes, as ECMA-402 says.

export const widths = ["long", "short", "narrow"];

/** Reads options on behalf of one class or method, which its errors name. */
export class Options {
  #given;
  #owner;

  constructor(given, owner) {
    if (given === null) throw new TypeError(`${owner} called on null or undefined`);
    this.#given = given === undefined ? { __proto__: null } : Object(given);
    this.#owner = owner;
  }

  /** For the newer classes, which take nothing but an object. */
  static strict(given, owner) {
    if (given !== undefined && Object(given) !== given) throw new TypeError("Incorrect options information provided");
    return new Options(given, owner);
  }

  raw(name) {
    return this.#given[name];
  }

  string(name) {
    const value = this.#given[name];
    return value === undefined ? undefined : `${value}`;
  }

  flag(name) {
    const value = this.#given[name];
    return value === undefined ? undefined : Boolean(value);
  }

  choice(name, choices, fallback) {
    const value = this.string(name);
    if (value === undefined) return fallback;
    if (!choices.includes(value)) throw new RangeError(`Value ${value} out of range for ${this.#owner} options property ${name}`);
    return value;
  }

  integer(name, least, most, fallback) {
    const value = this.#given[name];
    if (value === undefined) return fallback;
    const number = +value;
    if (!(number >= least && number <= most)) throw new RangeError(`${name} value is out of range.`);
    return Math.floor(number);
  }

  /** The value of a keyword in a language tag, such as a calendar. */
  keyword(name) {
    const value = this.string(name);
    if (value !== undefined && !/^[a-z\d]{3,8}(-[a-z\d]{3,8})*$/i.test(value)) throw new RangeError(`Invalid ${name} : ${value}`);
    return value?.toLowerCase();
  }
}

/** A copy without the properties that are undefined. */
export function defined(object) {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));
}
