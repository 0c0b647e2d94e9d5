// The options for rounding, which numbers and plurals share.

const increments = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000];

/** ICU's name for each mode. */
const modes = {
  ceil: "ceiling",
  floor: "floor",
  expand: "up",
  trunc: "down",
  halfCeil: "half-ceiling",
  halfFloor: "half-floor",
  halfExpand: "half-up",
  halfTrunc: "half-down",
  halfEven: "half-even",
};

function fractionDigits(options, leastByDefault, mostByDefault) {
  const least = options.integer("minimumFractionDigits", 0, 100);
  const most = options.integer("maximumFractionDigits", 0, 100);
  if (least > most) throw new RangeError("maximumFractionDigits value is out of range.");
  return {
    minimumFractionDigits: least ?? Math.min(leastByDefault, most ?? leastByDefault),
    maximumFractionDigits: most ?? Math.max(mostByDefault, least ?? 0),
  };
}

function significantDigits(options) {
  const least = options.integer("minimumSignificantDigits", 1, 21, 1);
  return { minimumSignificantDigits: least, maximumSignificantDigits: options.integer("maximumSignificantDigits", least, 21, 21) };
}

/** Returns the two groups of resolved options: the counts of `digits`, and the `rounding`. */
export function readDigits(options, leastByDefault, mostByDefault, compact) {
  const minimumIntegerDigits = options.integer("minimumIntegerDigits", 1, 21, 1);
  const rounding = {
    roundingIncrement: options.integer("roundingIncrement", 1, 5000, 1),
    roundingMode: options.choice("roundingMode", Object.keys(modes), "halfExpand"),
    roundingPriority: options.choice("roundingPriority", ["auto", "morePrecision", "lessPrecision"], "auto"),
    trailingZeroDisplay: options.choice("trailingZeroDisplay", ["auto", "stripIfInteger"], "auto"),
  };
  if (!increments.includes(rounding.roundingIncrement)) throw new RangeError("roundingIncrement value is out of range.");
  const stepped = rounding.roundingIncrement !== 1;
  const has = (kind) => options.raw(`minimum${kind}Digits`) !== undefined || options.raw(`maximum${kind}Digits`) !== undefined;
  const fraction = () => fractionDigits(options, leastByDefault, stepped ? leastByDefault : mostByDefault);

  let counts;
  if (rounding.roundingPriority !== "auto") {
    counts = { ...fraction(), ...significantDigits(options) };
  } else if (has("Significant")) {
    counts = significantDigits(options);
  } else if (has("Fraction") || !compact) {
    counts = fraction();
  } else {
    counts = { minimumFractionDigits: 0, maximumFractionDigits: 0, minimumSignificantDigits: 1, maximumSignificantDigits: 2 };
    rounding.roundingPriority = "morePrecision";
  }
  if (stepped && counts.maximumSignificantDigits) throw new TypeError("RoundingType is not fractionDigits");
  if (stepped && counts.minimumFractionDigits !== counts.maximumFractionDigits) {
    throw new RangeError("maximumFractionDigits value is out of range.");
  }
  return { digits: { minimumIntegerDigits, ...counts }, rounding };
}

function precision(digits, { roundingIncrement, roundingPriority }) {
  const places = digits.maximumFractionDigits;
  if (roundingIncrement !== 1) {
    const step = `${roundingIncrement}`.padStart(places + 1, "0");
    return `precision-increment/${places === 0 ? step : `${step.slice(0, -places)}.${step.slice(-places)}`}`;
  }
  const fraction = `.${"0".repeat(digits.minimumFractionDigits ?? 0).padEnd(places ?? 0, "#")}`;
  if (digits.maximumSignificantDigits === undefined) return fraction;
  const significant = "@".repeat(digits.minimumSignificantDigits).padEnd(digits.maximumSignificantDigits, "#");
  return places === undefined ? significant : `${fraction}/${significant}${roundingPriority === "morePrecision" ? "r" : "s"}`;
}

/** What readDigits returned, as words of an ICU number skeleton. */
export function digitsSkeleton({ digits, rounding }) {
  const stripped = rounding.trailingZeroDisplay === "stripIfInteger" ? "/w" : "";
  const width = `integer-width/*${"0".repeat(digits.minimumIntegerDigits)}`;
  return `${precision(digits, rounding)}${stripped} rounding-mode-${modes[rounding.roundingMode]} ${width}`;
}
