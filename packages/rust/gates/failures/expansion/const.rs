const NEVER: u32 = loop {}; // ### transpile_compile "constant evaluation is taking a long time"
fn main() { std::hint::black_box(NEVER); }
