fn fill(n: usize) -> u8 {
    let buffer = [n as u8; 4096];
    fill(n + 1) + buffer[n % 4096] // ### program_throw "stack overflow in fill"
}

fn main() {
    println!("{}", fill(0));
}
