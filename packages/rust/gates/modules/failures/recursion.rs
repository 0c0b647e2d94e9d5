fn depth(level: u64) -> u64 {
    std::hint::black_box(depth(level + 1)) + 1 // ### program_throw "(?i)stack"
}

pub fn marker() -> String {
    depth(0).to_string()
}
