function descend(depth) {
  return descend(depth + 1) + 1; // ### program_throw "(?s)RangeError: Maximum call stack size exceeded.*descend"
}

descend(0);
