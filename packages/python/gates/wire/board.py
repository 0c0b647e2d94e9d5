import gg

epic = gg.board.create_epic("auth", "Signing in", "All about the café's accounts")
users = gg.board.create_issue("Store users", "The table", "The form", "It migrates", "builder")
form = gg.board.create_issue(
    "Add the form",
    "The page",
    "The styles",
    "It submits",
    "builder",
    description="Two fields",
    blocked_by=[users.id],
    epic_id=epic.id,
    reviewers=("critic", "tester"),
)
gg.board.update_issue(form.id, title="Add a form")
gg.board.update_issue(
    form.id,
    description="In détail",
    in_scope="The view",
    out_of_scope="The theme",
    completion_criteria="It posts",
    status=gg.board.IssueStatus.IN_PROGRESS,
    epic=None,
)
gg.board.update_issue(form.id, description=None, status="open", epic=epic.id)
gg.board.set_issue_blocked_by(form.id, [])
gg.board.set_issue_blocked_by(users.id, [form.id])
assert users.id in users.wait()
gg.board.update_issue(form.id, status="done")
assert gg.board.remove_epic(epic.id).epics == 0
assert gg.board.remove_issue(users.id).issues == 1
