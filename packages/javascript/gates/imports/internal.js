const name = "gg:results";
await import(name); // ### program_unknown_name "could not load module 'gg:results'"
