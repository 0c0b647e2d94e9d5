console.log("before");
const path = require("path"); // ### program_unknown_name "(?s)require is not defined.*Use import"
console.log(path);
