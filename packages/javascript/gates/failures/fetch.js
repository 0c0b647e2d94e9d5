const address = "http://localhost/";
await fetch(address); // ### program_throw "TypeError: A program has no network.*curl.*\n +at "
