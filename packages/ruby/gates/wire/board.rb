require "gg"

epic = GG::Board.create_epic("auth", "Signing in", "All about the café's accounts")
users = GG::Board.create_issue("Store users", in_scope: "The table", out_of_scope: "The form", completion_criteria: "It migrates", agent: "builder")
form = GG::Board.create_issue(
  "Add the form", in_scope: "The page", out_of_scope: "The styles", completion_criteria: "It submits", agent: "builder",
  description: "Two fields", blocked_by: [users.id], epic_id: epic.id, reviewers: %w[critic tester]
)
GG::Board.update_issue(form.id, title: "Add a form")
GG::Board.update_issue(
  form.id, description: "In détail", in_scope: "The view", out_of_scope: "The theme", completion_criteria: "It posts", status: :in_progress, epic: nil
)
GG::Board.update_issue(form.id, description: nil, status: :open, epic: epic.id)
GG::Board.set_issue_blocked_by(form.id, [])
GG::Board.set_issue_blocked_by(users.id, [form.id])
users.wait.include?(users.id) => true
GG::Board.update_issue(form.id, status: "done")
GG::Board.remove_epic(epic.id) => { epics: 0 }
GG::Board.remove_issue(users.id) => { issues: 1 }
