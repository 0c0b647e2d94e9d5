extern crate srv;

fn main() -> Result<(), gg::Failure> {
    let calls = (0..48).map(srv::get_order_async).collect::<Result<Vec<_>, _>>()?;
    let totals = calls.into_iter().map(|call| call.wait().map_or("failed".into(), |order| order.total.to_string()));
    gg::views::open_text("totals", &totals.collect::<Vec<_>>().join(" "))?;
    Ok(())
}
