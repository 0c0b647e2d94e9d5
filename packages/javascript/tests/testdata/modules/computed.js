const key = "shapes";
console.log((await import(`lib:${key}`)).limit);
