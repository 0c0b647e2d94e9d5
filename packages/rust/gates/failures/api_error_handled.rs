use gg::files;

fn main() {
    if let Err(error) = files::read_file("missing.txt", Default::default()) {
        println!("{error}");
    }
    panic!("something else"); // ### program_throw "something else"
}
