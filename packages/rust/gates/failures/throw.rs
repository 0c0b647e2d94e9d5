fn check(count: usize) {
    if count == 0 {
        panic!("the inventory is empty"); // ### program_throw "the inventory is empty"
    }
}

fn main() {
    check(0);
}
