const total = [1, 2, 3]
  .map((n) => n * 2)
  .summe() // ### program_throw "TypeError: summe is not a function"
  .toFixed(1);
console.log(total);
