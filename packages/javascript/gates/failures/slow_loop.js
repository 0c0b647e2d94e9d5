const block = new Uint8Array(4 << 20);
while (block.slice().length > 0) {} // ### sandbox_timeout "(?i)time"
