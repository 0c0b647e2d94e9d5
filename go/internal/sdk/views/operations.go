package views

import (
	"context"
	"strings"

	"example.com/gg/internal/sdk/argument"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/workspace/files"
)

// OpenFile reads like files.ReadFile and shows what it read. Only the view is ever shortened, and not the result.
func (v *Views) OpenFile(ctx context.Context, path string, offset, limit, maxLineChars *uint32) (files.FileRead, error) {
	if maxLineChars != nil && (*maxLineChars == 0 || *maxLineChars > MaxBodyBytes) {
		return files.FileRead{}, errMaxLineChars(*maxLineChars)
	}
	maxPixels := 0
	if v.options.Images {
		maxPixels = MaxImageBytes
	}
	loaded, err := v.files.Load(ctx, path, offset, limit, maxPixels)
	if err != nil {
		return files.FileRead{}, err
	}
	view := View{Kind: KindFile, Label: loaded.Name, Heading: fileHeading(loaded.Name, nil)}
	if image := loaded.Image; image != nil {
		switch {
		case !v.options.Images:
			image.NotShownReason = new(textOnlyModel)
		case loaded.Pixels == nil:
			image.NotShownReason = new(imageTooBig(image.Bytes))
		default:
			image.Shown, image.NotShownReason = true, nil
			view.Image = &Image{MediaType: image.MediaType, Data: loaded.Pixels}
		}
		view.Body = imageBody(image)
	} else {
		shown := *loaded.Text
		if limit == nil {
			shown = firstLines(shown, v.options.LineCap)
		}
		view.Heading, view.FirstLine, view.LastLine = fileHeading(loaded.Name, &shown), shown.FirstLine, shown.LastLine
		view.Body, loaded.Text.ByteTruncated = shortened(cutLines(shown.Contents, maxLineChars), int(shown.FirstLine), fileGap)
		if loaded.Lossy {
			view.Body = strings.TrimSuffix(view.Body, "\n") + "\n" + lossyNote
		}
	}
	if err := v.Put(view); err != nil {
		return files.FileRead{}, err
	}
	return loaded.FileRead, nil
}

// OpenText shows body under label, without its middle if it is long.
func (v *Views) OpenText(ctx context.Context, label, body string) error {
	label, body = excerpt.Valid(label), excerpt.Valid(body)
	switch {
	case cancelled(ctx):
		return ctx.Err()
	case strings.TrimSpace(label) == "":
		return argument.Blank("label")
	case len(label) > maxLabelBytes:
		return errTooBig("label", len(label), maxLabelBytes)
	}
	body, _ = shortened(body, 1, textGap)
	return v.Put(View{Kind: KindText, Label: label, Heading: textHeading(label), Body: body})
}

// Close closes the text and search views with that label and every page of the file at that path, and counts them.
func (v *Views) Close(ctx context.Context, selector string) (uint32, error) {
	switch {
	case cancelled(ctx):
		return 0, ctx.Err()
	case strings.TrimSpace(selector) == "":
		return 0, argument.Blank("selector")
	}
	closed := v.Remove(KindText, selector) + v.Remove(KindSearch, selector)
	// A label need not be a usable path.
	if name, err := v.files.Name(selector); err == nil {
		closed += v.Remove(KindFile, name)
	}
	return uint32(closed), nil
}

// cancelled is false for a deadline that has passed: an agent out of time may still show and close text.
func cancelled(ctx context.Context) bool { return ctx.Err() == context.Canceled }
