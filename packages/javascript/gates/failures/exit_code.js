console.log("before");
process.exitCode = 4; // ### program_exit "status 4\b"
console.log("after");
