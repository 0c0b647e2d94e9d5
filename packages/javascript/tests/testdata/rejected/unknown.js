import * as shape from "lib:shape";

console.log(shape);
