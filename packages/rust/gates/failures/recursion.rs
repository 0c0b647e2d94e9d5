fn depth(n: u64) -> u64 {
    depth(n + 1) + 1 // ### program_throw "stack overflow in depth"
}

fn main() {
    println!("{}", depth(0));
}
