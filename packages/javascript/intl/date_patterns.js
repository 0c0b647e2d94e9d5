// Between the options of a date and ICU's patterns.
import * as icu from "gg-internal:icu";
import { hourCycles } from "./locale.js";
import { memoized } from "./memo.js";

/** In the order of ICU's UDateFormatStyle. */
export const styles = ["full", "long", "medium", "short"];

const hourLetters = { h11: "K", h12: "h", h23: "H", h24: "k" };
const named = (letter) => ({ narrow: letter.repeat(5), long: letter.repeat(4), short: letter.repeat(3) });
const counted = (letter) => ({ "2-digit": letter.repeat(2), numeric: letter });

/** How a skeleton spells each value of each component, in the order that resolvedOptions lists them. */
const components = {
  weekday: { ...named("E"), short: "E" },
  era: named("G"),
  year: counted("y"),
  month: { ...named("M"), ...counted("M") },
  day: counted("d"),
  dayPeriod: { ...named("B"), short: "B" },
  hour: counted("j"),
  minute: counted("m"),
  second: counted("s"),
  fractionalSecondDigits: { 1: "S", 2: "SS", 3: "SSS" },
  timeZoneName: { long: "zzzz", short: "z", longOffset: "OOOO", shortOffset: "O", longGeneric: "vvvv", shortGeneric: "v" },
};

/** The letters that a pattern may have in place of a skeleton's. */
const synonyms = { L: "M", c: "E", b: "B", h: "j", H: "j", k: "j", K: "j" };

const quotedOrField = /'[^']*'|([A-Za-z])\1*/g;

export const openPatterns = memoized(icu.openPatterns);
const openDates = memoized(icu.openDates);
const openStyledDates = memoized(icu.openStyledDates);
const bestPattern = memoized((tag, skeleton) => icu.bestPattern(openPatterns(tag), skeleton));

export const hourCycleOf = (tag) => hourCycles[icu.hourCycleOf(openPatterns(tag))];

/** The components that the options ask for. */
export function readComponents(options) {
  const asked = {};
  for (const [name, spellings] of Object.entries(components)) {
    const value = name === "fractionalSecondDigits" ? options.integer(name, 1, 3) : options.choice(name, Object.keys(spellings));
    if (value !== undefined) asked[name] = value;
  }
  return asked;
}

const fieldsIn = (pattern) => (pattern.match(quotedOrField) ?? []).filter((field) => field[0] !== "'");

/** The components that a pattern shows. */
export function componentsIn(pattern) {
  const fields = fieldsIn(pattern).map((field) => (synonyms[field[0]] ?? field[0]).repeat(field.length));
  const spelt = fields.map((field) => field.replace(/^([EB])\1{0,2}$/, "$1").replace(/^G{1,2}$/, "GGG"));
  const shown = {};
  for (const [name, spellings] of Object.entries(components)) {
    const value = Object.keys(spellings).find((each) => spelt.includes(spellings[each]));
    if (value !== undefined) shown[name] = name === "fractionalSecondDigits" ? Number(value) : value;
  }
  return shown;
}

function fromSkeleton(tag, skeleton, hourCycle) {
  const recount = (field) => (/^[hHkK]/.test(field) ? hourLetters[hourCycle].repeat(field.length) : field);
  const pattern = bestPattern(tag, skeleton).replace(quotedOrField, recount);
  return { pattern, open: (zone) => openDates(tag, zone, pattern) };
}

/** Returns the `pattern` for some components, and a function that will `open` its formatter for a zone. */
export function layOutComponents(tag, asked, hourCycle) {
  const skeleton = Object.keys(components).map((name) => components[name][asked[name]] ?? "");
  return fromSkeleton(tag, skeleton.join("").replaceAll("j", hourLetters[hourCycle]), hourCycle);
}

/** The same for a style of date, of time, or of both. */
export function layOutStyles(tag, dateStyle, timeStyle, hourCycle) {
  const open = (zone) => openStyledDates(tag, zone, styles.indexOf(dateStyle), styles.indexOf(timeStyle));
  const pattern = icu.patternOf(open("UTC"));
  const letter = hourLetters[hourCycle];
  if (!timeStyle || fieldsIn(pattern).some((field) => field[0] === letter)) return { pattern, open };
  const skeleton = icu.skeletonOf(pattern).replace(/[abB]/g, "");
  return fromSkeleton(tag, skeleton.replace(/[hHkK]/g, letter), hourCycle);
}
