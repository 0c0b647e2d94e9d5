use gg::{delegation, session};

fn main() -> Result<(), gg::Failure> {
    let results = delegation::wait_for_subagents(None)?;
    let summaries: String = results.into_iter().map(|result| result.summary).collect();
    session::finish(&format!("NAME({summaries})"))?;
    Ok(())
}
