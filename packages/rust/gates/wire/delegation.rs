use gg::ErrorCode;
use gg::delegation::{self, Brief};

fn main() -> Result<(), gg::Failure> {
    delegation::spawn_subagent("builder", Brief::Prompt("Build the café."))?;
    delegation::spawn_subagent("critic", Brief::Prompt("Judge it."))?;
    assert_eq!(delegation::spawn_subagent("tester", Brief::Issue("ISSUE-9")).unwrap_err().code(), ErrorCode::NotFound);
    delegation::wait_for_subagents(Some(&["root.2", "root.1"]))?;
    delegation::wait_for_subagents(None)?;
    delegation::fork("Try the other way.")?;
    delegation::send_message("root.3", "Keep it short.")?;
    assert_eq!(delegation::transition_state("nowhere", None).unwrap_err().code(), ErrorCode::InvalidArgument);
    delegation::transition_state("verify", Some("It builds."))?;
    assert_eq!(delegation::exec("stranger", None).unwrap_err().code(), ErrorCode::InvalidArgument);
    assert_eq!(delegation::exec("tester", Some("Test it.")).unwrap_err().code(), ErrorCode::Refused);
    Ok(())
}
