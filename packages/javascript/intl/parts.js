// Turns the fields that ICU marks in a text into what formatToParts returns.

/** ICU's UFieldCategory. A span covers one side of a range. */
export const categories = { date: 1, number: 2, list: 3, firstSpan: 0x1000 };

const sides = ["startRange", "endRange"];

export function fieldsOf(formatted) {
  const fields = [];
  for (let i = 1; i < formatted.length; i += 4) {
    const [category, id, start, end] = formatted.slice(i, i + 4);
    fields.push({ category, id, start, end });
  }
  return fields;
}

export const isSpan = (field) => field.category >= categories.firstSpan;

/**
 * Cuts a text wherever its innermost field of `category` changes. `typeOf` names a field, and is also told the side of the range
 * that the field is on. With `sourced`, each part says that side too.
 */
export function partsOf(formatted, category, typeOf, sourced = false) {
  const [text] = formatted;
  const fields = fieldsOf(formatted);
  const owners = new Array(text.length);
  const wanted = fields.filter((field) => field.category === category).sort((a, b) => b.end - b.start - (a.end - a.start));
  for (const field of wanted) owners.fill(field, field.start, field.end);

  const spans = sourced ? fields.filter(isSpan) : [];
  const parts = [];
  for (let start = 0, end = 1; start < text.length; start = end++) {
    while (end < text.length && owners[end] === owners[start]) end++;
    const side = spans.find((span) => span.start <= start && end <= span.end)?.id;
    const part = { type: owners[start] ? typeOf(owners[start].id, side ?? 0) : "literal", value: text.slice(start, end) };
    parts.push(sourced ? { ...part, source: sides[side] ?? "shared" } : part);
  }
  return parts;
}
