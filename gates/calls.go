package gates

// Call is one operation as the host sees it.
type Call struct {
	Operation string
	// Arguments is a JSON array in WIT order. A null is an option that the program left out.
	Arguments string
	// Fails is the code of the error that the program must catch, if any.
	Fails string
}

// Calls is what each arm's wire/MODULE program does, in order. Each program starts in an empty workspace, with every
// capability and the standard role. No two arguments of a call are equal, so that a swap shows.
var Calls = map[string][]Call{
	"files": {
		{Operation: "files.write_file", Arguments: `["notes/café.txt", "one\ntwo\nthree 🦀\n"]`},
		{Operation: "files.read_file", Arguments: `["notes/café.txt", null, null]`},
		{Operation: "files.read_file", Arguments: `["notes/café.txt", 2, 1]`},
		{Operation: "files.edit_file", Arguments: `["notes/café.txt", "two", "2"]`},
		{Operation: "files.list_dir", Arguments: `["notes"]`},
		{Operation: "files.tree", Arguments: `[null, null]`},
		{Operation: "files.tree", Arguments: `["notes", 3]`},
		{Operation: "files.search", Arguments: `["one", null, null]`},
		{Operation: "files.search", Arguments: `["t.*e", "notes", 7]`},
	},
	"shell": {
		{Operation: "shell.shell", Arguments: `["true", null]`},
		{Operation: "shell.shell", Arguments: `["exit 3", 20.5]`},
	},
	"docs": {
		{Operation: "docs.search", Arguments: `["edit", [], null, null, null, null]`},
		{Operation: "docs.search", Arguments: `[null, ["shell"], null, null, null, null]`},
		{Operation: "docs.search", Arguments: `["read", ["files", "views"], "Text", "function", 1, 5]`},
		{Operation: "docs.close", Arguments: `["tree"]`},
		{Operation: "docs.close_all", Arguments: `[]`},
	},
	"views": {
		{Operation: "files.write_file", Arguments: `["view.txt", "one\ntwo\nthree\n"]`},
		{Operation: "views.open_file", Arguments: `["view.txt", null, null, null]`},
		{Operation: "views.open_file", Arguments: `["view.txt", 2, 1, 80]`},
		{Operation: "views.open_text", Arguments: `["total", "12 €"]`},
		{Operation: "views.open_docs_view", Arguments: `["files.tree"]`},
		{Operation: "views.close", Arguments: `["total"]`},
	},
	"session": {
		{Operation: "session.approve", Arguments: `[]`, Fails: "unavailable"},
		{Operation: "session.request_changes", Arguments: `[["Add a test.", "Fix the typo."]]`, Fails: "unavailable"},
		{Operation: "session.finish", Arguments: `["All done."]`},
	},
}
