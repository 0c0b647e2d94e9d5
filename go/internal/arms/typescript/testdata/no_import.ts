// Only a module may await at its top level, or shadow a global.
const crypto: number = await Promise.resolve(1);
console.log(crypto);
