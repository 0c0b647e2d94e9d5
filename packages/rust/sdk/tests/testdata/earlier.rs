use gg::views;

fn main() -> Result<(), gg::Failure> {
    views::open_text("clue", "The Needle is here.")?;
    Err("on purpose".into())
}
