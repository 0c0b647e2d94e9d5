export const before = 1;
export * from "lib:shapes";
