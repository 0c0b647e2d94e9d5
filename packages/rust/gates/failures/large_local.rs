fn main() {
    let table = [1u8; 20 << 20]; // ### program_throw "stack overflow in main"
    println!("{}", table.len());
}
