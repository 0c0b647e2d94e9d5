use LIBRARY as _;

fn main() {}
