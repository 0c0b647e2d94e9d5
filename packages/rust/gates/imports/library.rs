fn main() {
    let digits = Regex::new("[0-9]+").unwrap(); // ### transpile_compile "`Regex`"
    println!("{}", digits.is_match("7"));
}
