use gg::session;

fn main() -> Result<(), gg::Failure> {
    session::approve().unwrap_err();
    session::request_changes(&["Add a test.", "Fix the typo."]).unwrap_err();
    session::finish("All done.")?;
    Ok(())
}
