console.log("before");
Promise.reject("no luck"); // ### program_throw "in promise.*'no luck'"
console.log("after");
