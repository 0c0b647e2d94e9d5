package main

import (
	"regexp"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

const fence = "```"

// comment is a doc comment, with the sections that Rust's conventions name.
type comment struct {
	catalogue.Prose
	arguments []argument
}

// argument is one bullet of the section Arguments.
type argument struct{ name, description string }

var (
	bullet    = regexp.MustCompile("(?m)^\\* `(\\w+)` - (.*(?:\n .*)*)")
	lineBreak = regexp.MustCompile(`\n *`)
)

func parseComment(docs string) comment {
	var c comment
	var detail []string
	var section, label string
	for i, block := range blocks(docs) {
		heading, isHeading := strings.CutPrefix(block, "# ")
		switch {
		case isHeading:
			section, label = heading, heading+": "
		case i == 0:
			// The brief keeps its line breaks, so that validation refuses one that runs on.
			c.Brief = block
		case section == "Arguments":
			for _, match := range bullet.FindAllStringSubmatch(block, -1) {
				c.arguments = append(c.arguments, argument{match[1], unwrap(match[2])})
			}
		case strings.HasPrefix(block, fence+"\n"):
			detail = append(detail, fence+"rust"+block[len(fence):])
		case strings.HasPrefix(block, fence):
			detail = append(detail, block)
		default:
			detail, label = append(detail, label+unwrap(block)), ""
		}
	}
	c.Detail = strings.Join(detail, "\n\n")
	return c
}

// blocks cuts Markdown at the blank lines outside its fences.
func blocks(markdown string) []string {
	var found []string
	inFence := false
	for paragraph := range strings.SplitSeq(strings.TrimSpace(markdown), "\n\n") {
		if inFence {
			found[len(found)-1] += "\n\n" + paragraph
		} else {
			found = append(found, paragraph)
		}
		inFence = inFence != (strings.Count("\n"+paragraph, "\n"+fence)%2 == 1)
	}
	return found
}

func unwrap(text string) string { return lineBreak.ReplaceAllString(text, " ") }

// description is the whole comment, for a member, which has no brief of its own.
func description(docs string) string {
	c := parseComment(docs)
	return strings.TrimSpace(unwrap(c.Brief) + "\n\n" + c.Detail)
}
