fn main() {
    let values = vec![1, 2, 3];
    println!("{}", values[7]); // ### program_throw "the len is 3 but the index is 7"
}
