use gg::delegation::{self, Brief};

fn main() -> Result<(), gg::Failure> {
    delegation::spawn_subagent("AGENT", Brief::Prompt("PROMPT"))?;
    Ok(())
}
