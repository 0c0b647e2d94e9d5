// Language tags: their grammar, and their parts.
import * as icu from "gg-internal:icu";
import { memoized } from "./memo.js";

export const subtags = {
  language: "[a-z]{2,3}|[a-z]{5,8}",
  script: "[a-z]{4}",
  region: "[a-z]{2}|\\d{3}",
  variant: "[a-z\\d]{5,8}|\\d[a-z\\d]{3}",
};

const grammar = new RegExp(
  `^(${subtags.language})(?:-(${subtags.script}))?(?:-(${subtags.region}))?((?:-(?:${subtags.variant}))*)` +
    "((?:-[a-wyz\\d](?:-[a-z\\d]{2,8})+)*)(-x(?:-[a-z\\d]{1,8})+)?$",
  "i",
);

export const isSubtag = (kind, text) => new RegExp(`^(?:${subtags[kind]})$`, "i").test(text);

const repeats = (items) => new Set(items).size < items.length;

/** A tag's canonical form. It throws if the tag is malformed. */
export const canonical = memoized((tag) => {
  const match = grammar.exec(tag.toLowerCase());
  if (!match || /[^ -~]/.test(tag) || repeats(match[4].split("-")) || repeats(match[5].match(/-.(?=-)/g) ?? [])) {
    throw new RangeError(`Incorrect locale information provided: ${JSON.stringify(tag)} is not a language tag such as "en-US"`);
  }
  return icu.canonicalTag(tag);
});

/** The parts of a canonical tag. `keywords` has those of its Unicode extension, and `rest` any other extensions. */
export function parse(tag) {
  const [, language, script, region, variants, extensions, privateUse = ""] = grammar.exec(tag);
  const [unicode = ""] = /-u(?:-[a-z\d]{2,8})+/.exec(extensions) ?? [];
  const found = [...unicode.matchAll(/-([a-z\d][a-z])((?:-[a-z\d]{3,8})*)(?=-|$)/g)];
  const keywords = Object.fromEntries(found.map(([, key, value]) => [key, value.slice(1)]));
  return { language, script, region, variants, keywords, rest: extensions.replace(unicode, "") + privateUse };
}

export function baseName({ language, script, region, variants }) {
  return [language, script, region].filter(Boolean).join("-") + variants;
}

/** Adds to a tag that has no extensions the keywords that are not undefined. */
export function withKeywords(tag, keywords) {
  const keys = Object.keys(keywords).filter((key) => keywords[key] !== undefined);
  const pairs = keys.sort().map((key) => (keywords[key] === "" || keywords[key] === "true" ? key : `${key}-${keywords[key]}`));
  return pairs.length === 0 ? tag : `${tag}-u-${pairs.join("-")}`;
}
