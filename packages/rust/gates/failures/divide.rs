fn mean(values: &[usize]) -> usize {
    values.iter().sum::<usize>() / values.len() // ### program_throw "divide by zero"
}

fn main() {
    println!("{}", mean(&[]));
}
