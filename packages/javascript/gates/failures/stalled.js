await null;
await new Promise(() => {}); // ### program_throw "top-level await can never finish"
console.log("after");
