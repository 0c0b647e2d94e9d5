fn main() -> Result<(), String> {
    println!("checking");
    Err("the input is empty".to_owned()) // ###? program_throw "the input is empty"
}
