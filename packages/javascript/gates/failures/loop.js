console.log("spinning");

while (true) {} // ### sandbox_timeout "(?i)time"
