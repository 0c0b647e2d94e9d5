use gg::files;

fn main() -> Result<(), gg::Failure> {
    // Only this edition chains a `let` with a condition.
    if let Some(first) = files::tree(Default::default())?.lines().next()
        && !first.is_empty()
        && usize::BITS == 32
    {
        return Ok(());
    }
    Err("the segment is wrong".into())
}
