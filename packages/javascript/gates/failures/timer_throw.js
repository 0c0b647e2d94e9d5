setTimeout(() => {
  throw new Error("too late"); // ### program_throw "Error: too late"
}, 1);
