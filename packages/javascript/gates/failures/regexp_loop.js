const text = `${"a".repeat(64)}!`;
/^(a+)+$/.test(text); // ### sandbox_timeout "(?i)time"
