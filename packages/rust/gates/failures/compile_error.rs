fn main() {
    let count: u32 = "three"; // ### transpile_compile "(?s)E0308.*mismatched types"
    println!("{count}");
}
