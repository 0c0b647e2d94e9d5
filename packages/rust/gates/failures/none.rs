fn main() {
    let names: Vec<&str> = Vec::new();
    println!("{}", names.first().unwrap()); // ### program_throw "on a `None` value"
}
