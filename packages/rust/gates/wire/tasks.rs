use gg::Edit;
use gg::tasks::{self, TaskChanges, TaskOptions, TaskStatus};

fn main() -> Result<(), gg::Failure> {
    tasks::add_task("plan", "Plan it", Default::default())?;
    tasks::add_task("build", "Build it", TaskOptions { description: Some("Two parts"), blocked_by: &["plan"] })?;
    tasks::add_task("ship", "Ship it", TaskOptions { blocked_by: &["plan", "build"], ..Default::default() })?;
    tasks::update_task("plan", TaskChanges { title: Some("Plan it well"), ..Default::default() })?;
    for (description, status) in [
        (Edit::Set("In détail"), TaskStatus::InProgress),
        (Edit::Clear, TaskStatus::Done),
        (Edit::Set(""), TaskStatus::Pending),
    ] {
        tasks::update_task("plan", TaskChanges { title: None, description, status: Some(status) })?;
    }
    tasks::set_blocked_by("ship", &["build"])?;
    tasks::set_blocked_by("ship", &[])?;
    tasks::complete_task("build")?;
    tasks::remove_task("ship")?;
    Ok(())
}
