use gg::files;

pub fn marker() -> String {
    files::edit_file("missing.txt", "a", "b").unwrap(); // ### program_api_error "not-found"
    String::new()
}
