use gg::{ErrorCode, programs};

fn main() -> Result<(), gg::Failure> {
    programs::history()?;
    assert_eq!(programs::get("zz99").unwrap_err().code(), ErrorCode::NotFound);
    programs::rerun("the next program")?;
    Ok(())
}
