for (;;) {
  try {
    for (;;) {} // ### sandbox_timeout "(?i)time"
  } catch {
    console.log("swallowed");
  }
}
