use std::collections::BTreeMap;

use gg::{Failure, views};

/// Rows of text under named columns.
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// Splits one line at its commas, except those between double quotes.
pub fn split(line: &str) -> Vec<String> {
    let mut cells = Vec::new();
    let mut cell = String::new();
    let mut quoted = false;
    for character in line.chars() {
        match character {
            '"' => quoted = !quoted,
            ',' if !quoted => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(character),
        }
    }
    cells.push(cell);
    cells
}

/// Reads a table whose first line names its columns.
pub fn parse(text: &str) -> Result<Table, Failure> {
    let mut lines = text.lines().map(split);
    let columns = lines.next().ok_or("there is no header")?;
    let rows: Vec<_> = lines.collect();
    match rows.iter().find(|row| row.len() != columns.len()) {
        Some(row) => Err(format!("a row has {} cells", row.len()).into()),
        None => Ok(Table { columns, rows }),
    }
}

/// Finds a column by its name.
pub fn position(table: &Table, column: &str) -> Result<usize, Failure> {
    let found = table.columns.iter().position(|name| name == column);
    Ok(found.ok_or_else(|| format!("there is no column {column}"))?)
}

/// Adds up one column for each value of another.
pub fn totals(table: &Table, by: &str, column: &str) -> Result<Table, Failure> {
    let (group, amount) = (position(table, by)?, position(table, column)?);
    let mut sums = BTreeMap::<&str, i64>::new();
    for row in &table.rows {
        *sums.entry(&row[group]).or_default() += row[amount].parse::<i64>()?;
    }
    let row = |(name, sum): (&str, i64)| vec![name.to_string(), sum.to_string()];
    Ok(Table { columns: vec![by.to_string(), column.to_string()], rows: sums.into_iter().map(row).collect() })
}

/// Writes a table with its columns lined up.
pub fn render(table: &Table) -> String {
    let lines = || std::iter::once(&table.columns).chain(&table.rows);
    let mut text = String::new();
    for line in lines() {
        for (at, cell) in line.iter().enumerate() {
            let width = lines().map(|other| other[at].len()).max().unwrap_or(0);
            text += &format!("{cell:width$}  ");
        }
        text.push('\n');
    }
    text
}

/// Opens a view of a table.
pub fn show(table: &Table) -> Result<(), Failure> {
    Ok(views::open_text("TITLE", &render(table))?)
}
