fn main() {
    let lines = "\n".repeat(1 << 20);
    loop {
        print!("{lines}");
    }
}
