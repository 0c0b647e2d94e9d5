import * as awkward from "lib:awkward";

awkward.getSum2({ a: 1, b: "two" }); // ### program_api_error "args\.b must be a whole number, not a string"
