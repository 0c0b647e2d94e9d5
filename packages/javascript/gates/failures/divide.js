// Only a BigInt refuses to divide by zero.
const count = 0n;
console.log(10n / count); // ### program_throw "(?i)division by zero"
