import * as awkward from "lib:awkward";

awkward.getSum2({ a: 1, b: "two" }); // ### transpile_compile "Type 'string' is not assignable to type 'number"
