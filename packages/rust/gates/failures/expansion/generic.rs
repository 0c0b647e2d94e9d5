fn grow<T>(value: T) { grow(Some(value)) } // ### transpile_compile "recursion limit"
fn main() { grow(0) }
