console.log("sleeping");
await new Promise((resolve) => setTimeout(resolve, 3_600_000)); // ### sandbox_timeout "(?i)time"
