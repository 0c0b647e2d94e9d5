use gg::shell;

fn main() -> Result<(), gg::Failure> {
    shell::run("yes", None)?;
    Ok(())
}
