const rows = [[1], [2]];
console.log(rows[0][0]);
console.log(rows[5][0]); // ### program_throw "TypeError.*of undefined"
