use gg::Edit;
use gg::board::{self, IssueChanges, IssueOptions, IssueStatus};

fn main() -> Result<(), gg::Failure> {
    board::create_epic("auth", "Signing in", "All about the café's accounts")?;
    board::create_issue("Store users", "The table", "The form", "It migrates", "builder", Default::default())?;
    let options = IssueOptions {
        description: Some("Two fields"),
        blocked_by: &["ISSUE-1"],
        epic_id: Some("AUTH"),
        reviewers: &["critic", "tester"],
    };
    board::create_issue("Add the form", "The page", "The styles", "It submits", "builder", options)?;
    board::update_issue("AUTH-1", IssueChanges { title: Some("Add a form"), ..Default::default() })?;
    let changes = IssueChanges {
        title: None,
        description: Edit::Set("In détail"),
        in_scope: Some("The view"),
        out_of_scope: Some("The theme"),
        completion_criteria: Some("It posts"),
        status: Some(IssueStatus::InProgress),
        epic_id: Edit::Clear,
    };
    board::update_issue("AUTH-1", changes)?;
    let changes = IssueChanges {
        description: Edit::Clear,
        status: Some(IssueStatus::Open),
        epic_id: Edit::Set("AUTH"),
        ..Default::default()
    };
    board::update_issue("AUTH-1", changes)?;
    board::set_issue_blocked_by("AUTH-1", &[])?;
    board::set_issue_blocked_by("ISSUE-1", &["AUTH-1"])?;
    board::wait_for_issue("ISSUE-1")?;
    board::update_issue("AUTH-1", IssueChanges { status: Some(IssueStatus::Done), ..Default::default() })?;
    board::remove_epic("AUTH")?;
    board::remove_issue("ISSUE-1")?;
    Ok(())
}
