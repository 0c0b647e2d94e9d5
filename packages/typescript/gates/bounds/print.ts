const lines = "\n".repeat(1 << 20);
for (;;) console.log(lines);
