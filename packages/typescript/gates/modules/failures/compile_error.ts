export function marker(): string {
  const count = 3;
  return count; // ### transpile_compile "Type 'number' is not assignable to type 'string'"
}
