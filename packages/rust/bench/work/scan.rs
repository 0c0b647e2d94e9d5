//! Runs a regular expression over a log.
use regex::Regex;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let failed = Regex::new(r"ERROR \[(\w+)\] .* took (\d+)ms")?;
    let (mut count, mut total) = (0, 0);
    for line in std::fs::read_to_string("server.log")?.lines() {
        if let Some(found) = failed.captures(line) {
            count += 1;
            total += found[2].parse::<u64>()?;
        }
    }
    println!("TITLE {count} {total}");
    Ok(())
}
