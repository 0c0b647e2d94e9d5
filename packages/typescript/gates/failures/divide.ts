// A number divides by zero without a fault, and a bigint does not.
interface Share {
  total: bigint;
  people: bigint;
}

function each(share: Share): bigint {
  const { total, people } = share;
  return total / people; // ### program_throw "RangeError: .*(?i)division by zero"
}

each({ total: 10n, people: 0n });
