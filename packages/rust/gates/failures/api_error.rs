use gg::files;

fn main() -> Result<(), gg::Failure> {
    let path = "missing.txt";
    files::read_file(path, Default::default())?; // ### program_api_error "(?s)read_file.*not-found.*missing\.txt"
    Ok(())
}
