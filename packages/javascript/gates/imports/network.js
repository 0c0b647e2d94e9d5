const address = "http://localhost/";
(await import("node:http")).get(address); // ### program_unknown_name "(?s)could not load module 'node:http'.*no network.*curl"
