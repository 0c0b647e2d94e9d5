fn give_up() {
    std::process::exit(3); // ### program_exit "\b3\b"
}

fn main() {
    give_up();
}
