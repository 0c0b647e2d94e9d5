import * as program from "lib:program";
import { half } from "lib:sums";

console.log(half(8), program.half(2));
await import("lib:broken").catch((error) => console.log(error.message));
half(3);
