interface Box {
  width: number;
}

type Width = Box["width"];

function parse(box: Box): Width {
  if (box.width < 0) {
    throw new RangeError("the width is negative"); // ### program_throw "RangeError: the width is negative"
  }
  return box.width;
}

parse({ width: -1 });
