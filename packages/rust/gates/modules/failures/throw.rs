pub fn marker() -> String {
    panic!("the width is negative") // ### program_throw "the width is negative"
}
