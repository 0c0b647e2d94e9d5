type Message = string;

interface Account {
  balance: number;
}

function assert(condition: boolean, message: Message): asserts condition {
  if (!condition) throw new Error(`Assertion failed: ${message}`); // ### program_throw "(?s)Assertion failed: the balance is negative.*program\.ts:12"
}

const account: Account = { balance: -1 };
assert(account.balance >= 0, "the balance is negative");
