interface Settings {
  retries: number;
}

function read(text: string): Settings {
  return JSON.parse(text); // ### program_throw "SyntaxError"
}

read("{retries: 3}");
