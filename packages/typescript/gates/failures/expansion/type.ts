type Grow<T> = T extends unknown ? Grow<[T, T]> : never; // ### transpile_compile "excessively deep"
export const never: Grow<0> = 0;
