type Unused = string;

const status: number = 3;
process.exit(status); // ### program_exit "status 3\b"
