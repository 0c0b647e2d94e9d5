function parse(text) {
  if (text === "") throw new RangeError("the text is empty"); // ### program_throw "(?s)^Uncaught RangeError: the text is empty\n +at parse .*:6:"
  return text;
}

parse("");
