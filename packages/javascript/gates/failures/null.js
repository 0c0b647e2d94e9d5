const user = { address: null };
console.log("before");
const city = user.address.city; // ### program_throw "TypeError.*'city' of null"
console.log(city);
