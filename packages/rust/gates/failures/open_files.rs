fn main() {
    let mut held = Vec::new();
    loop {
        held.push(std::fs::File::create("/tmp/held").unwrap()); // ### program_throw "No file descriptors available"
    }
}
