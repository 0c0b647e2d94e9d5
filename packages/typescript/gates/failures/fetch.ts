const address: string = "http://localhost/";
await fetch(address); // ### transpile_compile "(?s)'fetch'.*no network.*curl"
