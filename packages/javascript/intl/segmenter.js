// Intl.Segmenter.
import * as icu from "gg-internal:icu";
import { memoized } from "./memo.js";
import { Choice } from "./negotiation.js";
import { Options } from "./options.js";

/** ICU's UBreakIteratorType. */
const granularities = { grapheme: 0, word: 1, sentence: 3 };
/** A rule with a lower status matches spaces and punctuation. */
const firstWordStatus = 100;
/** Only a dictionary can find words in these scripts, and gg has none. */
const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

const openBreaks = memoized(icu.openBreaks);

class Segments {
  #input;
  #breaks;
  #words;

  constructor(input, breaks, words) {
    this.#input = input;
    this.#breaks = breaks;
    this.#words = words;
  }

  #at(place) {
    const index = place === 0 ? 0 : this.#breaks[2 * place - 2];
    const data = { segment: this.#input.slice(index, this.#breaks[2 * place]), index, input: this.#input };
    if (this.#words) data.isWordLike = this.#breaks[2 * place + 1] >= firstWordStatus;
    return data;
  }

  containing(given) {
    const index = Math.trunc(given) || 0;
    if (index < 0 || index >= this.#input.length) return undefined;
    let [low, high] = [0, this.#breaks.length / 2 - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#breaks[2 * middle] > index) high = middle;
      else low = middle + 1;
    }
    return this.#at(low);
  }

  *[Symbol.iterator]() {
    for (let place = 0; place < this.#breaks.length / 2; place++) yield this.#at(place);
  }
}

export class Segmenter {
  #resolved;

  constructor(locales = undefined, given = undefined) {
    const options = Options.strict(given, "Intl.Segmenter");
    const { locale } = new Choice(locales, options);
    this.#resolved = { locale, granularity: options.choice("granularity", Object.keys(granularities), "grapheme") };
  }

  segment(given) {
    const { locale, granularity } = this.#resolved;
    const input = `${given}`;
    const words = granularity === "word";
    if (words && unspaced.test(input))
      throw new RangeError("gg has no dictionary to find words in Chinese, Japanese, Thai, Lao, Khmer or Burmese");
    return new Segments(input, icu.breaksOf(openBreaks(locale, granularities[granularity]), input), words);
  }

  resolvedOptions() {
    return { ...this.#resolved };
  }
}
