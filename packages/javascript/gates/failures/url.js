const address = "no scheme";
new URL(address); // ### program_throw "Invalid URL"
