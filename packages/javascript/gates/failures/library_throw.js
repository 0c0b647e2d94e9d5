const texts = ["1", "{"];
texts.map((text) => JSON.parse(text)); // ### program_throw "SyntaxError"
