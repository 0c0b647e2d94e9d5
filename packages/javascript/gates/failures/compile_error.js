// Nothing checks a program before it runs.
console.log("before");
const total = 1 +; // ### program_throw "SyntaxError"
