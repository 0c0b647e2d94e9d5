package mcpserver

import (
	"cmp"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/gg"
	"example.com/gg/internal/text/excerpt"
)

// maxImages is how many pictures one result carries.
const maxImages = 4

// present writes a result for a model. The error comes first, so that a client's own cut spares it too.
func present(result *gg.Result, budget int) *mcp.CallToolResult {
	var sections []section
	for _, notice := range result.Notices {
		sections = append(sections, section{noticeHeading, notice})
	}
	if result.Printed != "" {
		sections = append(sections, section{printedHeading, result.Printed})
	}
	if result.GaveUp {
		sections = append(sections, section{gaveUpHeading, result.Summary})
	} else if result.Finished {
		sections = append(sections, section{summaryHeading, result.Summary})
	}
	for _, pin := range result.Pinned {
		sections = append(sections, section{pin.Heading, cmp.Or(pin.Body, nothingPinned)})
	}
	var images []mcp.Content
	for _, view := range result.Views {
		switch {
		case view.Image == nil:
		case len(images) < maxImages:
			images = append(images, &mcp.ImageContent{MIMEType: view.Image.MediaType, Data: view.Image.Data})
		default:
			view.Body = tooManyImages
		}
		sections = append(sections, section{view.Heading, view.Body})
	}

	var text string
	if result.OK {
		text = cmp.Or(fit(sections, budget), nothingShown(result))
	} else {
		text = section{errorHeading(result.ErrorType), excerpt.Valid(result.Error)}.String()
		if rest := fit(sections, budget-len(text)-len(gap)); rest != "" {
			text += gap + rest
		}
	}
	answer := textResult(text)
	answer.Content, answer.IsError = append(answer.Content, images...), !result.OK
	return answer
}
