const blocks = [];
try {
  for (;;) blocks.push(new Uint8Array(1 << 20)); // ### sandbox_out_of_memory "(?i)memory"
} catch {
  console.log("swallowed");
}
