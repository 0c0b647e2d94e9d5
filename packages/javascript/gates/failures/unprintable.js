const error = new Error("hidden"); // ### program_throw "cannot be printed"
error.toString = () => {
  throw error;
};
throw error;
