import * as shapes from "lib:shapes";

shapes.split(1);
export const text: string = shapes.limit;
export type Leak = shapes.Hidden;
