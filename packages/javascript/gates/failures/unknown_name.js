const total = 1;
console.log(totl); // ### program_unknown_name "ReferenceError: totl is not defined"
