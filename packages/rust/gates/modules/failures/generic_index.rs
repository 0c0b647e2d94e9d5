fn third<T: Clone>(items: &[T]) -> T {
    items[2].clone() // ### program_throw "index out of bounds"
}

#[inline]
pub fn marker() -> String {
    third(&[String::new()])
}
