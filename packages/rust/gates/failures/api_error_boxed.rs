use gg::files;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    files::read_file("missing.txt", Default::default())?; // ### program_api_error "not-found"
    Ok(())
}
