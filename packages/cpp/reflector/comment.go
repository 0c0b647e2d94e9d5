package main

import (
	"regexp"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// comment is a declaration's /// documentation.
type comment struct {
	paragraphs []string
	params     map[string]string
	throws     []string          // Types, as written.
	tags       map[string]string // ggmodule, ggop and ggop-alias.
}

var (
	tagLine    = regexp.MustCompile(`<(ggmodule|ggop|ggop-alias)>([^<]*)</(?:ggmodule|ggop|ggop-alias)>`)
	lineBreak  = regexp.MustCompile(`[ \t\r]*\n\s*///<?[ \t]*`)
	slashesEnd = regexp.MustCompile(`///<?$`)
)

// comment returns the documentation of a declaration, or nil if it has no /// comment.
func (h *header) comment(declaration *node) *comment {
	full := declaration.child("FullComment")
	// clang also takes /** and //! for documentation.
	if full == nil || !slashesEnd.MatchString(h.source[max(0, full.Loc.Offset-len("///<")):full.Loc.Offset]) {
		return nil
	}
	c := &comment{params: map[string]string{}, tags: map[string]string{}}
	for _, block := range full.Inner {
		switch block.Kind {
		case "ParagraphComment":
			c.add(c.text(h, block))
		case "VerbatimBlockComment":
			c.add(codeBlock(block))
		case "ParamCommandComment":
			c.params[block.Param] = unwrap(c.text(h, block.child("ParagraphComment")))
		case "BlockCommandComment":
			c.command(block, unwrap(c.text(h, block.child("ParagraphComment"))))
		}
	}
	return c
}

// text returns a paragraph's lines and moves its tags into c. It reads the source, because the dump cuts a line at
// every < and drops the breaks between lines.
func (c *comment) text(h *header, paragraph *node) string {
	text := lineBreak.ReplaceAllString(h.spelling(paragraph), "\n")
	for _, tag := range tagLine.FindAllStringSubmatch(text, -1) {
		c.tags[tag[1]] = strings.TrimSpace(tag[2])
	}
	return strings.TrimSpace(tagLine.ReplaceAllString(text, ""))
}

func (c *comment) add(paragraph string) {
	if paragraph == "" {
		return
	}
	// The brief keeps its line breaks, so that validation refuses one that runs on.
	if len(c.paragraphs) > 0 && !strings.HasPrefix(paragraph, fence) {
		paragraph = unwrap(paragraph)
	}
	c.paragraphs = append(c.paragraphs, paragraph)
}

// command adds a command such as \returns as a paragraph of the detail.
func (c *comment) command(block *node, text string) {
	if len(c.paragraphs) == 0 {
		c.paragraphs = []string{""} // A command is no brief.
	}
	label := strings.ToUpper(block.Name[:1]) + block.Name[1:]
	if len(block.Args) > 0 && strings.HasPrefix(block.Name, "throw") {
		c.throws = append(c.throws, block.Args[0])
		label = "Throws `" + block.Args[0] + "`"
	}
	c.add(label + ": " + text)
}

const fence = "```"

func codeBlock(block *node) string {
	lines := []string{fence + "cpp"}
	for _, line := range block.Inner {
		lines = append(lines, strings.TrimPrefix(line.Text, " "))
	}
	return strings.Join(append(lines, fence), "\n")
}

func unwrap(text string) string { return strings.ReplaceAll(text, "\n", " ") }

func (c *comment) prose() catalogue.Prose {
	if len(c.paragraphs) == 0 {
		return catalogue.Prose{}
	}
	return catalogue.Prose{Brief: c.paragraphs[0], Detail: strings.Join(c.paragraphs[1:], "\n\n")}
}

// description is the whole comment, for a member, which has no brief of its own.
func (c *comment) description() string {
	p := c.prose()
	return strings.TrimSpace(unwrap(p.Brief) + "\n\n" + p.Detail)
}
