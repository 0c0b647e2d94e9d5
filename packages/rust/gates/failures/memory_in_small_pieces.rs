fn main() {
    loop {
        Box::leak(Box::new([1u8; 48])); // ### sandbox_out_of_memory "(?i)memory"
    }
}
