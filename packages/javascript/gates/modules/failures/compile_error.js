export function marker() {
  const parts = ["a", "b"];
  return parts.join(; // ### transpile_syntax "SyntaxError: unexpected token"
}
