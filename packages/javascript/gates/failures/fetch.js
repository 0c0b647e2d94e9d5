const address = "http://localhost/";
await fetch(address); // ### program_unknown_name "(?s)fetch is not defined.*no network"
