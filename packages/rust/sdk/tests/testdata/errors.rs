use gg::{ErrorCode, Failure, files, session, shell};

fn main() -> Result<(), gg::Failure> {
    let missing = files::read_file("missing", Default::default()).unwrap_err();
    assert_eq!((missing.code(), missing.operation()), (ErrorCode::NotFound, "read_file"));
    assert!(missing.message().contains("missing"));
    let sentence = format!("read_file failed with not-found: {}", missing.message());
    assert_eq!(format!("{missing}\n{missing:?}"), format!("{sentence}\n{sentence}"));
    assert_eq!(files::read_file("missing", Default::default()), Err(missing.clone()));

    files::write_file("twice", "a a")?;
    assert_eq!(files::edit_file("twice", "a", "b").unwrap_err().code(), ErrorCode::Conflict);
    assert_eq!(files::list_dir(Some("..")).unwrap_err().code(), ErrorCode::Refused);
    assert_eq!(session::approve().unwrap_err().code(), ErrorCode::Unavailable);
    assert_eq!(session::finish("").unwrap_err().code(), ErrorCode::InvalidArgument);
    let brief = Some(std::time::Duration::from_millis(1));
    assert_eq!(shell::run("sleep 60", brief).unwrap_err().code(), ErrorCode::LimitExceeded);

    let failure = Failure::from(missing.clone());
    assert_eq!((failure.api_error(), failure.to_string()), (Some(&missing), sentence));
    let failure = Failure::from("x".parse::<u8>().unwrap_err());
    assert_eq!((failure.api_error(), format!("{failure:?}")), (None, "invalid digit found in string".into()));
    Ok(())
}
