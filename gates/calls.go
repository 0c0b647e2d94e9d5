package gates

// Call is one operation as the host sees it.
type Call struct {
	Operation string
	// Arguments is a JSON array in WIT order. A null is an option that the program left out. A record is an
	// object with its Go type's field names, and a variant is an object with only its chosen case. Bytes are Base64.
	Arguments string
	// Fails is the code of the error that the program must catch, if any.
	Fails string
}

// Calls is what each arm's wire/MODULE program does, in order. Each program starts in an empty workspace, with every
// capability, the standard role, a skill named "review", and the roster and the exit that Agent gives. No two arguments
// of a call are equal, so that a swap shows.
var Calls = map[string][]Call{
	"files": {
		{Operation: "files.write_file", Arguments: `["notes/café.txt", "one\ntwo\nthree 🦀\n", null]`},
		{Operation: "files.read_file", Arguments: `["notes/café.txt", null, null, null]`},
		{Operation: "files.read_file", Arguments: `["notes/café.txt", 2, 1, "utf-8"]`},
		{Operation: "files.edit_file", Arguments: `["notes/café.txt", "two", "2", false, null]`},
		{Operation: "files.list_dir", Arguments: `["notes"]`},
		{Operation: "files.tree", Arguments: `[null, null]`},
		{Operation: "files.tree", Arguments: `["notes", 3]`},
		{Operation: "files.search", Arguments: `["one", null, null]`},
		{Operation: "files.search", Arguments: `["t.*e", "notes", 7]`},
		{Operation: "files.write_file", Arguments: `["old.txt", "é é", "latin1"]`},
		{Operation: "files.edit_file", Arguments: `["old.txt", "é", "è", true, "latin1"]`},
		{Operation: "files.write_bytes", Arguments: `["data.bin", "AP/+gA=="]`},
		{Operation: "files.read_bytes", Arguments: `["data.bin", null, null]`},
		{Operation: "files.read_bytes", Arguments: `["data.bin", 5000000000, 3]`},
		{Operation: "files.glob", Arguments: `["*.bin", null, false]`},
		{Operation: "files.glob", Arguments: `["*.txt", "notes", true]`},
		{Operation: "files.stat", Arguments: `["data.bin"]`},
		{Operation: "files.set_mode", Arguments: `["data.bin", 488]`},
		{Operation: "files.make_dir", Arguments: `["spare"]`},
		{Operation: "files.copy", Arguments: `["data.bin", "spare/a", false]`},
		{Operation: "files.copy", Arguments: `["old.txt", "spare/a", true]`},
		{Operation: "files.move", Arguments: `["spare/a", "spare/b", false]`},
		{Operation: "files.move", Arguments: `["old.txt", "spare/b", true]`},
		{Operation: "files.remove", Arguments: `["data.bin", false]`},
		{Operation: "files.remove", Arguments: `["spare", true]`},
	},
	"shell": {
		{Operation: "shell.shell", Arguments: `["true", null, null]`},
		{Operation: "shell.shell", Arguments: `["exit 3", 20.5, null]`},
		{Operation: "shell.shell", Arguments: `["cat", null, "café"]`},
		{Operation: "shell.start", Arguments: `["echo prêt; sleep 60"]`},
		{Operation: "shell.read", Arguments: `[1, "prêt", 20.5]`},
		{Operation: "shell.read", Arguments: `[1, null, null]`},
		{Operation: "shell.stop", Arguments: `[1]`},
	},
	"board": {
		{Operation: "board.create_epic", Arguments: `["auth", "Signing in", "All about the café's accounts"]`},
		{Operation: "board.create_issue", Arguments: `["Store users", "The table", "The form", "It migrates", "builder", null, [], null, []]`},
		{Operation: "board.create_issue", Arguments: `["Add the form", "The page", "The styles", "It submits", "builder", "Two fields", ["ISSUE-1"], "AUTH", ["critic", "tester"]]`},
		{Operation: "board.update_issue", Arguments: `["AUTH-1", "Add a form", {"Keep": {}}, null, null, null, null, {"Keep": {}}]`},
		{Operation: "board.update_issue", Arguments: `["AUTH-1", null, {"Set": "In détail"}, "The view", "The theme", "It posts", "in-progress", {"Clear": {}}]`},
		{Operation: "board.update_issue", Arguments: `["AUTH-1", null, {"Clear": {}}, null, null, null, "open", {"Set": "AUTH"}]`},
		{Operation: "board.set_issue_blocked_by", Arguments: `["AUTH-1", []]`},
		{Operation: "board.set_issue_blocked_by", Arguments: `["ISSUE-1", ["AUTH-1"]]`},
		{Operation: "board.wait_for_issue", Arguments: `["ISSUE-1"]`},
		{Operation: "board.update_issue", Arguments: `["AUTH-1", null, {"Keep": {}}, null, null, null, "done", {"Keep": {}}]`},
		{Operation: "board.remove_epic", Arguments: `["AUTH"]`},
		{Operation: "board.remove_issue", Arguments: `["ISSUE-1"]`},
	},
	"tasks": {
		{Operation: "tasks.add_task", Arguments: `["plan", "Plan it", null, []]`},
		{Operation: "tasks.add_task", Arguments: `["build", "Build it", "Two parts", ["plan"]]`},
		{Operation: "tasks.add_task", Arguments: `["ship", "Ship it", null, ["plan", "build"]]`},
		{Operation: "tasks.update_task", Arguments: `["plan", "Plan it well", {"Keep": {}}, null]`},
		{Operation: "tasks.update_task", Arguments: `["plan", null, {"Set": "In détail"}, "in-progress"]`},
		{Operation: "tasks.update_task", Arguments: `["plan", null, {"Clear": {}}, "done"]`},
		{Operation: "tasks.update_task", Arguments: `["plan", null, {"Set": ""}, "pending"]`},
		{Operation: "tasks.set_blocked_by", Arguments: `["ship", ["build"]]`},
		{Operation: "tasks.set_blocked_by", Arguments: `["ship", []]`},
		{Operation: "tasks.complete_task", Arguments: `["build"]`},
		{Operation: "tasks.remove_task", Arguments: `["ship"]`},
	},
	// Blank code is the only kind that is the same in every language.
	"memories": {
		{Operation: "memories.write_memory", Arguments: `["style", "How to write", "Use tabs.", null, null]`},
		{Operation: "memories.write_memory", Arguments: `["tools", "What to run", "Run make.", " ", "\n"]`},
		{Operation: "memories.update_memory", Arguments: `["style", "How to indent", "Use spaces.", null, null]`},
		{Operation: "memories.update_memory", Arguments: `["tools", "What to build with", "Run ninja.", " ", "\n"]`},
		{Operation: "memories.create_memory", Arguments: `["menu", "What to drink", "Café au lait.", null, null]`},
		{Operation: "memories.create_memory", Arguments: `["hours", "When to come", "From nine.", " ", "\n"]`},
		{Operation: "memories.read_memory", Arguments: `["menu"]`},
		{Operation: "memories.edit_memory", Arguments: `["menu", "au lait", "noir"]`},
		{Operation: "memories.search_memories", Arguments: `[["noir", "nine"]]`},
		{Operation: "memories.delete_memory", Arguments: `["hours"]`},
	},
	"docs": {
		{Operation: "docs.search", Arguments: `["edit", [], null, null, null, null]`},
		{Operation: "docs.search", Arguments: `[null, ["shell"], null, null, null, null]`},
		{Operation: "docs.search", Arguments: `["read", ["files", "views"], "Text", "function", 1, 5]`},
		{Operation: "docs.close", Arguments: `["tree"]`},
		{Operation: "docs.close_all", Arguments: `[]`},
	},
	"views": {
		{Operation: "files.write_file", Arguments: `["view.txt", "one\ntwo\nthree\n", null]`},
		{Operation: "views.open_file", Arguments: `["view.txt", null, null, null]`},
		{Operation: "views.open_file", Arguments: `["view.txt", 2, 1, 80]`},
		{Operation: "views.open_text", Arguments: `["total", "12 €"]`},
		{Operation: "views.open_docs_view", Arguments: `["files.tree"]`},
		{Operation: "views.close", Arguments: `["total"]`},
	},
	"context": {
		{Operation: "context.evict_file_view", Arguments: `[null]`},
		{Operation: "context.evict_file_view", Arguments: `["view.txt"]`},
		{Operation: "context.archive_thread", Arguments: `[[{"From": 1, "To": 3}, {"From": 5, "To": 8}]]`},
		{Operation: "context.search_archive", Arguments: `["error"]`},
		{Operation: "context.compact", Arguments: `["Half done.", []]`},
		{Operation: "context.compact", Arguments: `["Nearly done.", ["a.txt", "b.txt"]]`},
	},
	// A child ends at once, so only a fork, which has yet to start, can be sent a message. A turn has one succession.
	"delegation": {
		{Operation: "delegation.spawn_subagent", Arguments: `["builder", "Build the café.", null]`},
		{Operation: "delegation.spawn_subagent", Arguments: `["critic", "Judge it.", null]`},
		{Operation: "delegation.spawn_subagent", Arguments: `["tester", null, "ISSUE-9"]`, Fails: "not-found"},
		{Operation: "delegation.wait_for_subagents", Arguments: `[["root.2", "root.1"]]`},
		{Operation: "delegation.wait_for_subagents", Arguments: `[null]`},
		{Operation: "delegation.fork", Arguments: `["Try the other way."]`},
		{Operation: "delegation.send_message", Arguments: `["root.3", "Keep it short."]`},
		{Operation: "delegation.transition_state", Arguments: `["nowhere", null]`, Fails: "invalid-argument"},
		{Operation: "delegation.transition_state", Arguments: `["verify", "It builds."]`},
		{Operation: "delegation.exec", Arguments: `["stranger", null]`, Fails: "invalid-argument"},
		{Operation: "delegation.exec", Arguments: `["tester", "Test it."]`, Fails: "refused"},
	},
	"skills": {
		{Operation: "skills.read_skill", Arguments: `["review"]`},
		{Operation: "skills.read_skill", Arguments: `["absent"]`, Fails: "not-found"},
	},
	"programs": {
		{Operation: "programs.history", Arguments: `[]`},
		{Operation: "programs.get", Arguments: `["zz99"]`, Fails: "not-found"},
		{Operation: "programs.rerun", Arguments: `["the next program"]`},
	},
	"session": {
		{Operation: "session.approve", Arguments: `[]`, Fails: "unavailable"},
		{Operation: "session.request_changes", Arguments: `[["Add a test.", "Fix the typo."]]`, Fails: "unavailable"},
		{Operation: "session.give_up", Arguments: `["There is no disk."]`},
		{Operation: "session.finish", Arguments: `["All done."]`},
	},
}
