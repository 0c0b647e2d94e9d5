//! Loads a CSV file and groups its rows.
use std::collections::HashMap;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string("orders.csv")?;
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
    let column = |name| rows[0].iter().position(|each| *each == name).ok_or("no such column");
    let (region, cents) = (column("region")?, column("cents")?);
    let mut totals = HashMap::<&str, u64>::new();
    for row in &rows[1..] {
        *totals.entry(row[region]).or_default() += row[cents].parse::<u64>()?;
    }
    println!("TITLE {} {} {}", rows.len() - 1, totals.len(), totals.values().max().ok_or("no rows")?);
    Ok(())
}
