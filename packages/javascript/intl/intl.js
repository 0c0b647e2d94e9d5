// Installs Intl and the locale methods.
import * as icu from "gg-internal:icu";
import { Collator, collationsOf } from "./collator.js";
import { calendarsOf, DateTimeFormat } from "./date_time_format.js";
import { DisplayNames } from "./display_names.js";
import { ListFormat } from "./list_format.js";
import { Locale } from "./locale.js";
import { methods } from "./methods.js";
import { getCanonicalLocales, languages, supportedLocalesOf } from "./negotiation.js";
import { NumberFormat, units } from "./number_format.js";
import { PluralRules } from "./plural_rules.js";
import { RelativeTimeFormat } from "./relative_time_format.js";
import { Segmenter } from "./segmenter.js";

const listings = new Map([
  ["calendar", () => calendarsOf("en")],
  ["collation", () => [...new Set(languages().flatMap((language) => collationsOf(language)))]],
  ["currency", () => icu.currencies()],
  ["numberingSystem", () => icu.numberingSystems().filter((name) => icu.hasDigits(name))],
  ["timeZone", () => icu.zones(true)],
  ["unit", () => units],
]);

function supportedValuesOf(key) {
  const listing = listings.get(`${key}`);
  if (!listing) throw new RangeError(`Invalid key : ${key}`);
  return listing().toSorted();
}

function define(target, members) {
  for (const [name, value] of Object.entries(members)) Object.defineProperty(target, name, { value, writable: true, configurable: true });
}

function tag(target, value) {
  Object.defineProperty(target, Symbol.toStringTag, { value, configurable: true });
}

/** The oldest classes may be called without `new`. */
function callable(Class) {
  function construct(...parameters) {
    return Reflect.construct(Class, parameters, new.target ?? construct);
  }
  Object.defineProperties(construct, { name: { value: Class.name }, prototype: { value: Class.prototype, writable: false } });
  define(Class.prototype, { constructor: construct });
  return construct;
}

const services = {
  Collator: callable(Collator),
  DateTimeFormat: callable(DateTimeFormat),
  DisplayNames,
  ListFormat,
  NumberFormat: callable(NumberFormat),
  PluralRules,
  RelativeTimeFormat,
  Segmenter,
};
for (const service of Object.values(services)) define(service, { supportedLocalesOf });
for (const [name, { prototype }] of Object.entries({ ...services, Locale })) tag(prototype, `Intl.${name}`);

const namespace = {};
tag(namespace, "Intl");
define(namespace, { ...services, Locale, getCanonicalLocales, supportedValuesOf });
define(globalThis, { Intl: namespace });
for (const [prototype, members] of methods) define(prototype, members);
