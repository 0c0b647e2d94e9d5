fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("checking");
    Err("the input is empty".into()) // ### program_throw "the input is empty"
}
