export interface Point {
  x: number;
  y: number;
}

export type Span = { length: number; label: string };

export const limit = 100;

const square = (n: number): number => n * n;

/** Measures the way from the corner to a point. */
export function measure(to: Point): Span {
  const label = `
export function hidden(): void {}
`;
  return { length: Math.min(Math.sqrt(square(to.x) + square(to.y)), limit), label };
}
