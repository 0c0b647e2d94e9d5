extern crate srv;

fn main() -> Result<(), gg::Failure> {
    let order = srv::get_order_async(7)?;
    order.wait()?; // ### program_api_error "no such order"
    Ok(())
}
