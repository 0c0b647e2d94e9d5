export const name = 1;
export const name = 2;
