interface Hoard {
  blocks: Uint8Array[];
}

const hoard: Hoard = { blocks: [] };
for (;;) hoard.blocks.push(new Uint8Array(1 << 20)); // ### sandbox_out_of_memory "(?i)memory"
