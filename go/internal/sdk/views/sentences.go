package views

import (
	"fmt"
	"strings"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/workspace/files"
)

const (
	textOnlyModel = "this model cannot see images"
	lossyNote     = "[not all of this file decodes as text; \uFFFD stands for the bytes that do not]"
)

// oneLine keeps a heading on its line.
var oneLine = strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace

func textHeading(label string) string { return "View: " + oneLine(label) }

func fileHeading(name string, read *files.TextRead) string {
	if read == nil || read.TotalLines == 0 {
		return "File: " + oneLine(name)
	}
	return fmt.Sprintf("File: %s:%d-%d of %d lines", oneLine(name), read.FirstLine, read.LastLine, read.TotalLines)
}

func (g gap) String() string {
	if g.first == g.last {
		return fmt.Sprintf("%d bytes left out, in line %d", g.bytes, g.first)
	}
	return fmt.Sprintf("%d bytes left out, in lines %d-%d", g.bytes, g.first, g.last)
}

func textGap(g gap) string { return fmt.Sprintf("[%s]", g) }

func fileGap(g gap) string {
	if g.first == g.last {
		return textGap(g)
	}
	return fmt.Sprintf("[%s; give an offset and a limit to see them]", g)
}

func imageBody(image *files.ImageRead) string {
	if image.Shown {
		return fmt.Sprintf("[%s, %d bytes]", image.MediaType, image.Bytes)
	}
	return fmt.Sprintf("[%s, %d bytes, not shown: %s]", image.MediaType, image.Bytes, *image.NotShownReason)
}

func imageTooBig(size uint64) string {
	return fmt.Sprintf("the image is %d bytes; the most that can be shown is %d", size, MaxImageBytes)
}

func errMaxLineChars(n uint32) error {
	return apierror.New(apierror.InvalidArgument, "the most characters to show of a line must be from 1 to %d, not %d", MaxBodyBytes, n)
}

func errTooBig(argument string, size, most int) error {
	return apierror.New(apierror.LimitExceeded, "the %s is %d bytes; the most is %d", argument, size, most)
}

func errTurnBodies(size int) error {
	return apierror.New(apierror.LimitExceeded, "this turn's views would hold %d bytes; the most is %d", size, MaxTurnBodyBytes)
}

func errTurnImages(size int) error {
	return apierror.New(apierror.LimitExceeded, "this turn's images would hold %d bytes; the most is %d", size, MaxTurnImageBytes)
}

func errTurnViews() error {
	return apierror.New(apierror.LimitExceeded, "this turn has opened %d views, which is the most", maxTurnViews)
}
