interface Tree {
  depth: number;
}

function descend(tree: Tree): number {
  return descend(tree) + 1; // ### program_throw "(?is)RangeError.*stack.*descend"
}

descend({ depth: 0 });
