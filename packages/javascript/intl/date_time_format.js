// Intl.DateTimeFormat.
import * as icu from "gg-internal:icu";
import { componentsIn, hourCycleOf, layOutComponents, layOutStyles, readComponents, styles } from "./date_patterns.js";
import { hourCycles } from "./locale.js";
import { Memo, memoized } from "./memo.js";
import { Choice } from "./negotiation.js";
import { defined, Options } from "./options.js";
import { categories, fieldsOf, isSpan, partsOf } from "./parts.js";
import { zoneFor } from "./zones.js";

const latestTime = 8.64e15;

/** ICU's UDateFormatField, for each type of part. */
const fieldIds = {
  era: [0],
  year: [1, 20],
  month: [2, 26],
  day: [3],
  hour: [4, 5, 15, 16],
  minute: [6],
  second: [7],
  fractionalSecond: [8],
  weekday: [9, 19, 25],
  dayPeriod: [14, 35, 36],
  timeZoneName: [17, 23, 24, 29, 31, 32, 33],
  yearName: [30],
  relatedYear: [34],
};
const partTypes = new Map(Object.entries(fieldIds).flatMap(([type, ids]) => ids.map((id) => [id, type])));
const partType = (id) => partTypes.get(id) ?? "unknown";

const groups = {
  date: { any: ["weekday", "year", "month", "day"], usual: { year: "numeric", month: "numeric", day: "numeric" } },
  time: {
    any: ["dayPeriod", "hour", "minute", "second", "fractionalSecondDigits"],
    usual: { hour: "numeric", minute: "numeric", second: "numeric" },
  },
};

/** A caller is given the usual components of `defaults`, unless it asks for one of a `required` group. */
const callers = {
  "Intl.DateTimeFormat": { required: ["date", "time"], defaults: ["date"] },
  "Date.prototype.toLocaleString": { required: ["date", "time"], defaults: ["date", "time"] },
  "Date.prototype.toLocaleDateString": { required: ["date"], defaults: ["date"] },
  "Date.prototype.toLocaleTimeString": { required: ["time"], defaults: ["time"] },
};

export const calendarsOf = memoized((tag) => icu.calendarsOf(tag).map((name) => icu.keywordValue("ca", name)));
const openDateRanges = memoized(icu.openDateRanges);

function readCalendar(options, choice) {
  const known = calendarsOf(choice.base);
  const option = options.keyword("calendar");
  const calendar = option && icu.keywordValue("ca", option);
  if (option && !known.includes(calendar)) throw new RangeError(`Invalid calendar : ${option}`);
  return choice.keyword("ca", calendar, (name) => known.includes(name)) ?? known[0];
}

function readHourCycle(options, choice) {
  const hour12 = options.flag("hour12");
  const option = options.choice("hourCycle", hourCycles);
  if (hour12 === undefined) return choice.keyword("hc", option, (name) => hourCycles.includes(name)) ?? hourCycleOf(choice.base);
  if (!hour12) return "h23";
  return choice.base.endsWith("-JP") ? "h11" : "h12";
}

function timeOf(date) {
  const time = +date;
  if (!(Math.abs(time) <= latestTime)) throw new RangeError("Invalid time value");
  return Math.trunc(time);
}

/** Programs split and match these texts, so engines give a plain space where CLDR has a narrow one. */
const plainSpaces = (text) => text.replaceAll("\u202f", " ");

/** What Intl.DateTimeFormat and the methods of Date share. */
export class Dates {
  #resolved;
  #rangeTag;
  #zone;
  #layout;
  #formatters = new Memo();

  constructor(locales, given, caller) {
    const options = new Options(given, caller);
    const choice = new Choice(locales, options);
    const calendar = readCalendar(options, choice);
    const numberingSystem = choice.numberingSystem(options);
    const hourCycle = readHourCycle(options, choice);
    this.#zone = zoneFor(options.string("timeZone"));
    const asked = readComponents(options);
    options.choice("formatMatcher", ["basic", "best fit"]);
    const style = { dateStyle: options.choice("dateStyle", styles), timeStyle: options.choice("timeStyle", styles) };

    const keywords = { ca: calendar, nu: numberingSystem };
    const { required, defaults } = callers[caller];
    const styled = Object.keys(defined(style));
    if (styled.length > 0) {
      const [clash] = Object.keys(asked);
      if (clash) throw new TypeError(`Can't set option ${clash} when ${styled[0]} is used`);
      const misplaced = styled.find((name) => !required.includes(name.replace("Style", "")));
      if (misplaced) throw new TypeError(`Invalid option : ${misplaced}`);
      this.#layout = layOutStyles(choice.with({ ...keywords, hc: choice.asked("hc") }), style.dateStyle, style.timeStyle, hourCycle);
    } else {
      const needsDefaults = !required.some((group) => groups[group].any.some((name) => name in asked));
      if (needsDefaults) Object.assign(asked, ...defaults.map((group) => groups[group].usual));
      this.#layout = layOutComponents(choice.with(keywords), asked, hourCycle);
    }

    const hours = asked.hour || style.timeStyle ? { hourCycle, hour12: hourCycle === "h11" || hourCycle === "h12" } : {};
    this.#rangeTag = choice.with({ ...keywords, hc: hours.hourCycle });
    this.#resolved = () => ({
      locale: choice.locale,
      calendar,
      numberingSystem,
      timeZone: this.#zone.name(),
      ...hours,
      ...(styled.length > 0 ? defined(style) : componentsIn(this.#layout.pattern)),
    });
  }

  #formatter(zone) {
    return this.#formatters.get(zone, () => this.#layout.open(zone));
  }

  #formatted(time, withFields) {
    return icu.formatDate(this.#formatter(this.#zone.idAt(time)), time, withFields);
  }

  text(time) {
    return plainSpaces(this.#formatted(time, false));
  }

  parts(time, sourced = false) {
    return partsOf(this.#formatted(time, true), categories.date, partType, sourced);
  }

  /** The text and fields of a range, or undefined if its ends look the same. */
  range(start, end) {
    const zone = this.#zone.idAt(start);
    if (zone !== this.#zone.idAt(end)) throw new RangeError("The host's time zone changes within this range: give the option timeZone");
    const ranges = openDateRanges(this.#rangeTag, zone, icu.skeletonOf(this.#layout.pattern));
    const formatted = icu.formatDateRange(ranges, this.#formatter(zone), start, end);
    return fieldsOf(formatted).some(isSpan) ? formatted : undefined;
  }

  resolved() {
    return this.#resolved();
  }
}

function rangeEnds(start, end) {
  if (start === undefined || end === undefined) throw new TypeError(`Invalid ${start === undefined ? "start" : "end"}Date : undefined`);
  return [timeOf(start), timeOf(end)];
}

export class DateTimeFormat {
  #dates;
  #format;

  constructor(locales = undefined, options = undefined) {
    this.#dates = new Dates(locales, options, "Intl.DateTimeFormat");
  }

  get format() {
    this.#format ??= (date = Date.now()) => this.#dates.text(timeOf(date));
    return this.#format;
  }

  formatToParts(date = Date.now()) {
    return this.#dates.parts(timeOf(date));
  }

  formatRange(start, end) {
    const ends = rangeEnds(start, end);
    return this.#dates.range(...ends)?.[0] ?? this.#dates.text(ends[0]);
  }

  formatRangeToParts(start, end) {
    const ends = rangeEnds(start, end);
    const formatted = this.#dates.range(...ends);
    return formatted ? partsOf(formatted, categories.date, partType, true) : this.#dates.parts(ends[0], true);
  }

  resolvedOptions() {
    return this.#dates.resolved();
  }
}
