package board

import (
	"cmp"
	"slices"
	"strings"
)

// Brief is what an agent is told of an issue.
func (b *Board) Brief(id string) (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	issue, ok := b.issues.Get(id)
	if !ok {
		return "", errNoIssue(id)
	}
	return b.describe(issue), nil
}

func (b *Board) describe(issue Issue) string {
	var about string
	if epic, ok := b.epics.Get(issue.Epic); ok {
		about = section("Part of the epic "+epic.ID+", "+oneLine(epic.Title), epic.Description)
	}
	return paragraphs("Issue "+issue.ID+": "+oneLine(issue.Title), issue.Description, section("In scope", issue.InScope),
		section("Out of scope", issue.OutOfScope), section("Complete when", issue.Criteria), about)
}

func (r *runner) implementerBrief() string {
	if r.Job != nil && r.Job.Round > 0 {
		return paragraphs(section("A reviewer of "+r.id+" asks for these changes", bullets(r.Changes)), "Make them, then finish again.")
	}
	var earlier string
	if r.Hires > 1 || r.Hires == 1 && r.Job == nil {
		earlier = "Other agents have worked on this issue before you. What they left is in your workspace."
	}
	return paragraphs("Implement this issue. Your workspace is a git worktree of its own. Stay on its branch: when you finish, "+
		"gg commits what you leave there and sees to the review and the merge.",
		r.brief, earlier, r.lastSetback(), section("A reviewer has asked for these changes", bullets(r.Changes)))
}

func (r *runner) reviewerBrief(diff string) string {
	return paragraphs("Review the work on this issue, which is in your workspace. Approve it if it is complete and within scope. "+
		"Otherwise request changes, and leave the making of them to the implementer.",
		r.brief, section("The implementer's summary", r.Summary), section("Changes asked for in an earlier review", bullets(r.Changes)),
		section("The diff", cmp.Or(diff, "Nothing was changed.")))
}

func (r *runner) mergerBrief() string {
	return paragraphs("Resolve the conflicts between the work on this issue (HEAD) and newer work that is being merged into it. "+
		"Edit the files in your workspace so that both sides keep their purpose and no conflict marker is left, then finish. "+
		"A file without markers is binary, or one side deleted or moved it: leave it as it should be. gg commits the result.",
		section("In conflict", bullets(r.Conflict.Paths)), r.lastSetback(), r.brief)
}

func (r *runner) lastSetback() string { return section("Why the last attempt failed", r.Setback) }

func (r *runner) finishedMessage() string {
	return paragraphs(r.id+": "+oneLine(r.issue.Title), r.Summary)
}

func (r *runner) reviewMessage() string { return r.id + ": what a reviewer left" }

func (r *runner) unfinishedMessage() string {
	if r.Conflict != nil {
		return r.id + ": an unfinished merge, with conflicts"
	}
	return r.id + ": unfinished work"
}

func section(heading, body string) string {
	if body == "" {
		return ""
	}
	return heading + ":\n" + body
}

func bullets(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "- " + strings.Join(items, "\n- ")
}

func paragraphs(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(text string) bool { return text == "" }), "\n\n")
}
