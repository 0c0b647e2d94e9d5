fn main() {
    let pointer: *const i32 = std::ptr::null();
    let value = unsafe { *pointer }; // ### program_throw "null pointer dereference"
    println!("{value}");
}
