// Package present words results and documentation for a model that is not gg's own, within a budget.
package present

import (
	"cmp"

	"example.com/gg/gg"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/text/excerpt"
)

// maxImages is how many pictures one result carries.
const maxImages = 4

// Options fits a sandbox to such a model. The conversation is the host's, so a program can neither see into it nor manage it.
func Options(options gg.Options) gg.Options {
	options.FreshViews, options.Images = true, true
	options.Deny = append([]string{string(operation.ManagedContext), string(operation.Compaction)}, options.Deny...)
	return options
}

// Result words a result, and picks the pictures that go with it. The error comes first, so that a client's own cut spares it too.
func Result(result *gg.Result, budget int) (text string, images []*gg.Image) {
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
	for _, view := range result.Views {
		switch {
		case view.Image == nil:
		case len(images) < maxImages:
			images = append(images, view.Image)
		default:
			view.Body = tooManyImages
		}
		sections = append(sections, section{view.Heading, view.Body})
	}

	if result.OK {
		text = cmp.Or(fit(sections, budget), nothingShown(result))
	} else {
		text = section{errorHeading(result.ErrorType), excerpt.Valid(result.Error)}.String()
		if rest := fit(sections, budget-len(text)-len(gap)); rest != "" {
			text += gap + rest
		}
	}
	return text, images
}
