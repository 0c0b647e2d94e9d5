//! Parses a JSON file, changes it and writes it again.
use serde_json::Value;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut orders: Vec<Value> = serde_json::from_str(&std::fs::read_to_string("orders.json")?)?;
    for order in &mut orders {
        let tags = order["tags"].as_array().ok_or("no tags")?.len() as u64;
        order["cents"] = (order["cents"].as_u64().ok_or("no cents")? + tags).into();
    }
    let text = serde_json::to_string(&orders)?;
    std::fs::write("out.json", &text)?;
    println!("TITLE {} {}", orders.len(), text.len());
    Ok(())
}
