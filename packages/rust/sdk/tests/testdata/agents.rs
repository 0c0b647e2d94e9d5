// The root of the gates' run, in which a child ends with the status that its brief names.
use gg::board::{self, BoardUsage, IssueOptions};
use gg::delegation::AgentStatus::*;
use gg::delegation::{self, AgentResult, Brief};

fn main() -> Result<(), gg::Failure> {
    let epic = board::create_epic("auth", "Signing in", "Accounts")?;
    assert_eq!((&*epic.id, epic.board.epics, epic.board.issues), ("AUTH", 1, 0));
    board::create_issue("Store", "In", "Out", "Done", "builder", Default::default())?;
    let options = IssueOptions { epic_id: Some(&epic.id), ..Default::default() };
    let issue = board::create_issue("Form", "In", "Out", "Done", "builder", options)?;
    assert_eq!(issue.board, BoardUsage { epics: 1, max_epics: 50, issues: 2, max_issues: 2000 });
    assert!(issue.id == "AUTH-1" && issue.wait()?.contains("AUTH-1"));
    assert_eq!((board::remove_epic(&epic.id)?.epics, board::remove_issue(&issue.id)?.issues), (0, 1));

    let child = delegation::spawn_subagent("critic", Brief::Prompt("Judge the café."))?;
    assert_eq!([&child.id, &child.slot, &child.model_id], ["root.1", "critic", "critic-model"]);
    let expected = AgentResult { id: child.id.clone(), status: Some(Completed), summary: "Judge the café.".into() };
    assert_eq!(delegation::wait_for_subagents(Some(&[&child.id]))?, [expected]);
    assert_eq!(child.send("Too late.").unwrap_err().message(), "the subagent root.1 has ended");

    for status in ["exhausted", "timed_out", "model_error", "auth_error", "limit_exceeded", "gave_up", ""] {
        delegation::spawn_subagent("builder", Brief::Prompt(&format!("status:{status}")))?;
    }
    let statuses: Vec<_> = delegation::wait_for_subagents(None)?.iter().map(|result| result.status).collect();
    assert_eq!(
        statuses,
        [Some(Exhausted), Some(TimedOut), Some(ModelError), Some(AuthError), Some(LimitExceeded), Some(GaveUp), None]
    );

    let copy = delegation::fork("Try again.")?;
    assert_eq!(copy.id, "root.9");
    copy.send("Keep it short.")?;
    Ok(())
}
