fn main() {
    let sizes = [200u8, 100];
    let total: u8 = sizes.iter().sum(); // ### program_throw "add with overflow"
    println!("{total}");
}
