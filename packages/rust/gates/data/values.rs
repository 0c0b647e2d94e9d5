use gg::{files, shell, views};

fn main() -> Result<(), gg::Failure> {
    let matches = files::search("hit", Default::default())?;
    let limited = files::search("hit", files::SearchOptions { limit: Some(1000), path: None })?;
    let counted = shell::run("seq 1 10000", None)?.output.lines().count();
    let upper = shell::run_with_stdin("tr a-z A-Z; printf e >&2", "abc", None)?;
    files::write_bytes("out.bin", &files::read_bytes("in.bin", Default::default())?)?;
    let files::FileStat { size, mode, modified, link_target, .. } = files::stat("link")?;
    views::open_text("search", &format!("{} {} {}", matches.len(), limited.len(), matches[0].text.len()))?;
    views::open_text("shell", &format!("{counted} {} {}", upper.stdout, upper.stderr))?;
    views::open_text("stat", &format!("{size} {mode:o} {modified} {}", link_target.unwrap()))?;
    Ok(())
}
