const reason = "no marker today";

export function marker() {
  throw new Error(reason); // ### program_throw "Error: no marker today"
}
