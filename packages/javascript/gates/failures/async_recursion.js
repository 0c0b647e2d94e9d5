async function crawl() {
  await crawl(); // ### program_throw "(?s)RangeError: Maximum call stack size exceeded.*crawl"
}

await crawl();
