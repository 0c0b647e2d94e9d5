extern crate awkward;

use serde_json::json;

fn main() -> Result<(), gg::Failure> {
    let first = awkward::annotate(1, None)?;
    awkward::annotate_with(2, Some(&first.note), &json!({ "x-owner": first.extra["owner"] }))?;
    Ok(())
}
