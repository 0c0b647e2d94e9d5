fn main() {
    let total = 2 + 2;
    assert_eq!(total, 5); // ### program_throw "(?s)left: 4.*right: 5"
}
