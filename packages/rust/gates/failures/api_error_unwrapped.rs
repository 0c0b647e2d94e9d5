use gg::files;

fn main() {
    files::read_file("missing.txt", Default::default()).expect("no input"); // ### program_api_error "no input.*not-found"
}
