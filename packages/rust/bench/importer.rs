extern crate tables;

fn main() -> Result<(), gg::Failure> {
    let orders = tables::parse("item,count\nbolt,3\nnut,4\nbolt,5\n")?;
    tables::show(&tables::totals(&orders, "item", "count")?)
}
