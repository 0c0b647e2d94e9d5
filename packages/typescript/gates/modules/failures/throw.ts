interface Reason {
  text: string;
}

const reason: Reason = { text: "no marker today" };

export function marker(): string {
  throw new Error(reason.text); // ### program_throw "Error: no marker today"
}
