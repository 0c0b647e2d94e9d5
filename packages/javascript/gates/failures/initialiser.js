console.log("before");

const [first] = null; // ### program_throw "TypeError"
console.log(first);
