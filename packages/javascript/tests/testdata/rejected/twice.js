export const before = 1;
export const after = (twice, twice) => twice;
