package files

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"strings"
	"sync"

	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/text/charset"
	"example.com/gg/internal/text/excerpt"
)

// FileRead is what reading a file gives.
type FileRead struct {
	wire.Variant
	Text  *TextRead
	Image *ImageRead
}

// TextRead is a window of a file's lines. For an empty file all three numbers are 0.
type TextRead struct {
	Contents                        string
	FirstLine, LastLine, TotalLines uint32
	// ByteTruncated says that a view of the window left some of it out. Contents is whole.
	ByteTruncated bool
}

// ImageRead describes an image, without its pixels.
type ImageRead struct {
	MediaType      string
	Label          string
	Bytes          uint64
	Shown          bool
	NotShownReason *string
}

// Loaded is a read with what a view of it needs.
type Loaded struct {
	FileRead
	// Name is the path as Files.Name spells it.
	Name string
	// Pixels is the whole file, if it is an image within the size asked for.
	Pixels []byte
	// Lossy says that the text has stand-ins for bytes that do not decode.
	Lossy bool
}

// request is what a read asks for.
type request struct {
	offset, limit *uint32
	encoding      *string
	// lenient reads what does not decode as best it can.
	lenient   bool
	maxPixels int
}

// ReadFile reads limit lines from the line offset, or describes an image. Bytes that do not decode are an error.
func (f *Files) ReadFile(ctx context.Context, path string, offset, limit *uint32, encoding *string) (FileRead, error) {
	if limit == nil && f.options.LineCap > 0 {
		limit = new(lineNumber(int64(f.options.LineCap)))
	}
	loaded, err := f.load(ctx, path, request{offset: offset, limit: limit, encoding: encoding})
	return loaded.FileRead, err
}

// Load is ReadFile for a view: it takes any bytes for text, and returns those of an image no larger than maxPixels.
func (f *Files) Load(ctx context.Context, path string, offset, limit *uint32, maxPixels int) (Loaded, error) {
	loaded, err := f.load(ctx, path, request{offset: offset, limit: limit, lenient: true, maxPixels: maxPixels})
	if loaded.Lossy {
		f.NoteLoss(lossInView(loaded.Name))
	}
	return loaded, err
}

// ReadBytes reads limit bytes, or all, from offset on. A file may end before that.
func (f *Files) ReadBytes(ctx context.Context, path string, offset *uint64, limit *uint32) (data wire.Bytes, _ error) {
	err := f.reading(path, func(file *reading) error {
		var start int64
		if offset != nil {
			start = int64(min(*offset, uint64(file.Size())))
		}
		size := file.Size() - start
		if limit != nil {
			size = min(size, int64(*limit))
		}
		if size > MaxBytes {
			return errTooManyBytes(file.name, size)
		}
		read, err := readAll(ctx, io.NewSectionReader(file, start, size), size)
		if err != nil {
			return failure(file.name, err)
		}
		data = wire.Bytes(read)
		return nil
	})
	return data, err
}

// reading runs read on the open file at a path.
func (f *Files) reading(path string, read func(*reading) error) error {
	return f.within(f.annexOf, path, func(host *Files, path string) error {
		file, err := host.openToRead(path)
		if err != nil {
			return err
		}
		defer file.close()
		return read(file)
	})
}

func (f *Files) load(ctx context.Context, path string, r request) (loaded Loaded, err error) {
	switch {
	case r.offset != nil && *r.offset == 0:
		return loaded, errZero("offset")
	case r.limit != nil && *r.limit == 0:
		return loaded, errZero("limit")
	}
	if loaded.Name, err = f.Name(path); err != nil {
		return loaded, err
	}
	err = f.reading(path, func(file *reading) error {
		reader := borrowReader(ctx, file)
		defer returnReader(reader)
		start, err := reader.Peek(magicBytes)
		if err != nil && err != io.EOF {
			return failure(file.name, err)
		}
		mediaType := imageType(start)
		if mediaType == "" || r.encoding != nil {
			return loaded.text(ctx, file, reader, r)
		}
		loaded.Image = &ImageRead{MediaType: mediaType, Label: loaded.Name, Bytes: uint64(file.Size()), NotShownReason: new(imageNotShown)}
		if file.Size() <= int64(r.maxPixels) {
			if loaded.Pixels, err = io.ReadAll(reader); err != nil {
				return failure(file.name, err)
			}
		}
		return nil
	})
	if err != nil {
		return Loaded{}, err
	}
	return loaded, nil
}

// text fills in the window that r asks for, from a reader at the file's start.
func (l *Loaded) text(ctx context.Context, file *reading, reader *bufio.Reader, r request) error {
	start, _ := reader.Peek(charset.MarkBytes)
	set, err := charsetOf(start, r.encoding)
	if err != nil {
		return err
	}
	first, lines := int64(1), int64(math.MaxUint32)
	if r.offset != nil {
		first = int64(*r.offset)
	}
	if r.limit != nil {
		lines = int64(*r.limit)
	}
	// UTF-8 is streamed, and only the window need decode. Any other encoding is decoded whole.
	var misfit *charset.Misfit
	if !set.IsUTF8() {
		if file.Size() > MaxBytes {
			return errTooBigToDecode(file.name, set, file.Size())
		}
		data, err := readAll(ctx, reader, file.Size())
		if err != nil {
			return failure(file.name, err)
		}
		data, misfit = set.Decode(data)
		reader.Reset(strings.NewReader(data))
	}
	skipped := 0
	if start, _ := reader.Peek(len(charset.Mark)); set.Marked && string(start) == charset.Mark {
		skipped, _ = reader.Discard(len(charset.Mark))
	}
	w, err := selectLines(reader, first, first+lines)
	switch {
	case errors.Is(err, errWindowTooBig):
		return errTooMuchText(file.name, file.Size())
	case err != nil:
		return failure(file.name, err)
	case first > max(w.total, 1):
		return errPastEnd(file.name, first, w.total)
	}
	if set.IsUTF8() {
		if _, misfit = set.Decode(w.text); misfit != nil {
			misfit.Offset, misfit.Line = misfit.Offset+w.offset+int64(skipped), misfit.Line+first-1
		}
	}
	if l.Lossy = misfit != nil; l.Lossy && !r.lenient {
		return errUndecodable(file.name, set, misfit)
	} else if l.Lossy {
		w.text = excerpt.Valid(w.text)
	}
	l.Text = &TextRead{}
	if w.total > 0 {
		last := min(first+lines-1, w.total)
		*l.Text = TextRead{Contents: w.text, FirstLine: lineNumber(first), LastLine: lineNumber(last), TotalLines: lineNumber(w.total)}
	}
	return nil
}

// window is some lines of a file, with the number of bytes before them and of lines in all.
type window struct {
	text          string
	offset, total int64
}

var errWindowTooBig = errors.New("the lines are too long")

// selectLines returns the lines from first up to but without end.
func selectLines(reader *bufio.Reader, first, end int64) (w window, err error) {
	var kept strings.Builder
	line, unfinished := int64(1), false
	for {
		if _, err := reader.Peek(1); err == io.EOF {
			break
		} else if err != nil {
			return w, err
		}
		chunk, _ := reader.Peek(reader.Buffered())
		next := line + int64(bytes.Count(chunk, []byte("\n")))
		if next < first {
			w.offset += int64(len(chunk))
		} else if line < end {
			from, to := skipLines(chunk, first-line), len(chunk)
			if next >= end {
				to = skipLines(chunk, end-line)
			}
			if kept.Len()+to-from > MaxBytes {
				return w, errWindowTooBig
			}
			w.offset += int64(from)
			kept.Grow(to - from)
			kept.Write(chunk[from:to])
		}
		line, unfinished = next, chunk[len(chunk)-1] != '\n'
		_, _ = reader.Discard(len(chunk))
	}
	if !unfinished {
		line--
	}
	w.text, w.total = kept.String(), line
	return w, nil
}

// skipLines returns the index after the nth line end, which chunk must hold.
func skipLines(chunk []byte, n int64) (index int) {
	for ; n > 0; n-- {
		index += bytes.IndexByte(chunk[index:], '\n') + 1
	}
	return index
}

// readAll reads a stream of about the given size.
func readAll(ctx context.Context, r io.Reader, size int64) (string, error) {
	var data strings.Builder
	data.Grow(int(size))
	reader := borrowReader(ctx, r)
	defer returnReader(reader)
	_, err := reader.WriteTo(&data)
	return data.String(), err
}

func lineNumber(n int64) uint32 { return uint32(min(n, math.MaxUint32)) }

// readers spares each read of a small file a buffer of its own.
var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 64<<10) }}

// borrowReader buffers r. Each refill fails with ctx's error once there is one.
func borrowReader(ctx context.Context, r io.Reader) *bufio.Reader {
	reader := readers.Get().(*bufio.Reader)
	reader.Reset(cancellable{ctx, r})
	return reader
}

func returnReader(reader *bufio.Reader) {
	reader.Reset(nil)
	readers.Put(reader)
}

type cancellable struct {
	ctx    context.Context
	reader io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.reader.Read(p)
}
