/** Prints what a function returns or resolves to, or its error. */
globalThis.show = (f) => {
  const failed = (error) => console.log(error.name, error.code, error.message);
  try {
    const value = f();
    return value instanceof Promise ? value.then(console.log, failed) : console.log(value);
  } catch (error) {
    return failed(error);
  }
};
