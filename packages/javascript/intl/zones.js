// Time zones: their names, and the host's own.
import * as icu from "gg-internal:icu";
import { memoized } from "./memo.js";

const minute = 60_000;

let hostId;

/** Takes the id that the host knows its zone by, if it has one. */
export function setHostZone(id) {
  hostId = id;
}

/** The canonical name of a zone or an offset, or "" if there is no such zone. */
const nameOf = memoized((id) => {
  const offset = /^([+-])([01]\d|2[0-3])(?::?([0-5]\d))?$/.exec(id);
  if (offset) return `${offset[1]}${offset[2]}:${offset[3] ?? "00"}`.replace("-00:00", "+00:00");
  const name = icu.canonicalZone(id) || icu.canonicalZone(icu.zones(false).find((each) => each.toLowerCase() === id.toLowerCase()) ?? "");
  return /^(Etc\/)?(UTC|GMT)$/.test(name) ? "UTC" : name.replace("Etc/Unknown", "");
});

const icuId = (name) => (/^[+-]/.test(name) ? `GMT${name}` : name);
const clockOf = memoized((name) => icu.openDates("en", icuId(name), "y"));

function fixed(minutes) {
  const digits = (number) => `${Math.trunc(number)}`.padStart(2, "0");
  return `GMT${minutes < 0 ? "-" : "+"}${digits(Math.abs(minutes) / 60)}:${digits(Math.abs(minutes) % 60)}`;
}

/** Date has the last word, since the host's zone may have no name, or other rules than ICU has for that name. */
function hostZone() {
  const name = hostId && nameOf(hostId);
  const minutesAt = (time) => -new Date(time).getTimezoneOffset();
  const agrees = (time) => name && Math.abs(icu.offsetAt(clockOf(name), time) - minutesAt(time) * minute) < minute;
  return { name: () => (agrees(Date.now()) ? name : undefined), idAt: (time) => (agrees(time) ? icuId(name) : fixed(minutesAt(time))) };
}

/** The zone that an option names, or else the host's: functions for its `name`, and for ICU's id of it at a time. */
export function zoneFor(option) {
  if (option === undefined) return hostZone();
  const name = nameOf(option);
  if (!name) throw new RangeError(`Invalid time zone specified: ${option}`);
  const id = icuId(name);
  return { name: () => name, idAt: () => id };
}
