package wire

// The shapes of files.FileRead and files.Image, which this package cannot name.
type (
	fileRead[Image any] interface {
		~struct {
			Contents                        string
			FirstLine, LastLine, TotalLines int
			ByteTruncated                   bool
			Image                           *Image
		}
	}
	image interface {
		~struct {
			MediaType, Label string
			Bytes            int
			Shown            bool
			NotShownReason   string
		}
	}
)

// FileRead converts what reading a file and opening a view of one both return.
func FileRead[Read fileRead[Image], Image image](read FilesFileRead) Read {
	var described *Image
	if i := read.Image; read.Case == "image" {
		described = &Image{i.MediaType, i.Label, i.Bytes, i.Shown, Or(i.NotShownReason, "")}
	}
	t := read.Text
	return Read{t.Contents, t.FirstLine, t.LastLine, t.TotalLines, t.ByteTruncated, described}
}
