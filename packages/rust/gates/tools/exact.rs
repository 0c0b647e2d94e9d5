extern crate awkward;

fn main() -> Result<(), gg::Failure> {
    let newest = awkward::newest()?;
    awkward::fetch(newest.id, &newest.raw)?;
    Ok(())
}
