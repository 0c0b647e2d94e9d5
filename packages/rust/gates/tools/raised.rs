extern crate awkward;

fn main() -> Result<(), gg::Failure> {
    awkward::fail()?; // ### program_api_error "on fire"
    Ok(())
}
