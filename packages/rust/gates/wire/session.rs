use gg::session;

fn main() -> Result<(), gg::Failure> {
    session::approve().unwrap_err();
    session::request_changes(&["Add a test.", "Fix the typo."]).unwrap_err();
    session::give_up("There is no disk.")?;
    session::finish("All done.")?;
    Ok(())
}
