package wasmfile

import (
	"bytes"
	"encoding/binary"
)

// Cursor reads WebAssembly's encodings. Once the bytes run out it has an error, and returns zeros.
type Cursor struct {
	Rest []byte
	Err  error
}

// Read starts at a section's contents. A section that is missing is one that has run out.
func Read(section *Section) *Cursor {
	if section == nil {
		return &Cursor{}
	}
	return &Cursor{Rest: section.Body}
}

// Number reads an unsigned number, or a signed one that is not negative.
func (c *Cursor) Number() uint64 {
	n, size := binary.Uvarint(c.Rest)
	if size <= 0 {
		c.Rest, c.Err = nil, ErrMalformed
		return 0
	}
	c.Rest = c.Rest[size:]
	return n
}

// Count reads the length of a list, which cannot have more entries than there are bytes left.
func (c *Cursor) Count() int {
	n := c.Number()
	if n > uint64(len(c.Rest)) {
		c.Rest, c.Err = nil, ErrMalformed
		return 0
	}
	return int(n)
}

// Sized reads a run of bytes that is preceded by its length.
func (c *Cursor) Sized() []byte {
	var run []byte
	if c.Err == nil {
		run, c.Rest, c.Err = Sized(c.Rest)
	}
	return run
}

// Skip passes over the given bytes, if they come next.
func (c *Cursor) Skip(expected ...byte) bool {
	var found bool
	c.Rest, found = bytes.CutPrefix(c.Rest, expected)
	return found
}

// AppendSized appends a run of bytes, preceded by its length.
func AppendSized(out, run []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(run))), run...)
}
