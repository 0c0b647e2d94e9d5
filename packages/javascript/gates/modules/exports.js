export class Point {
  x = 0;
  y = 0;
}

export class Span {
  length = 0;
  label = "";
}

export const limit = 100;

const square = (n) => n * n;

/**
 * Measures the way from the corner to a point.
 * @param {Point} to
 * @returns {Span}
 */
export function measure(to) {
  const span = new Span();
  span.length = Math.min(Math.sqrt(square(to.x) + square(to.y)), limit);
  span.label = `
export function hidden() {}
`;
  return span;
}
