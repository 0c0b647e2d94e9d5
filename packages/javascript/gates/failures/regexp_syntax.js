const text = "a(b";

console.log(/(/.test(text)); // ### program_throw "SyntaxError: expecting '\)'"
