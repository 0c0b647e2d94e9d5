use gg::{shell, views};

fn main() -> Result<(), gg::Failure> {
    let (first, second) = (shell::run_async("FIRST", None)?, shell::run_async("SECOND", None)?);
    views::open_text("outputs", &(first.wait()?.output + &second.wait()?.output))?;
    Ok(())
}
