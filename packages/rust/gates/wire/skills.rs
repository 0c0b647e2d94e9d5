use gg::{ErrorCode, skills};

fn main() -> Result<(), gg::Failure> {
    skills::read_skill("review")?;
    assert_eq!(skills::read_skill("absent").unwrap_err().code(), ErrorCode::NotFound);
    Ok(())
}
