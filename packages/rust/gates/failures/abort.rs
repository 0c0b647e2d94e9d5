fn main() {
    println!("giving up");
    std::process::abort(); // ### program_throw "abort"
}
