const status = 3;
process.exit(status); // ### program_exit "status 3\b"
