// Once the heap has room for one round of calls, further rounds need no more memory.
use gg::{files, session};

fn pages_after(rounds: usize, line: &str) -> Result<usize, gg::Failure> {
    for _ in 0..rounds {
        assert_eq!(files::read_file("lines", Default::default())?.text().map(str::len), Some(200 * line.len()));
        assert_eq!(files::search("x", files::SearchOptions { path: None, limit: Some(200) })?.len(), 200);
        session::request_changes(&["x"; 1000]).unwrap_err();
    }
    Ok(std::arch::wasm32::memory_size::<0>())
}

fn main() -> Result<(), gg::Failure> {
    let line = "x".repeat(199) + "\n";
    files::write_file("lines", &line.repeat(200))?;
    assert_eq!(pages_after(5, &line)?, pages_after(100, &line)?);
    Ok(())
}
