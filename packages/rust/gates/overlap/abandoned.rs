extern crate srv;

fn main() -> Result<(), gg::Failure> {
    let _order = srv::get_order_async(1)?;
    Ok(())
}
