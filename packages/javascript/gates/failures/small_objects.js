let list = null;
for (;;) list = { next: list }; // ### sandbox_out_of_memory "(?i)memory"
