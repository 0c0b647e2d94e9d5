// Package charset turns a file's bytes into text and back, and refuses to lose any of either.
package charset

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// Mark is the byte order mark, as text. It is decoded and encoded like any other character.
const Mark = "\uFEFF"

// MarkBytes is how much of a file's start Of needs.
const MarkBytes = 4

// Charset is the encoding of one file. The zero value is UTF-8 without a mark.
type Charset struct {
	name string
	// codec is nil for UTF-8.
	codec encoding.Encoding
	// Marked says that the file starts with a byte order mark, or should once it is written.
	Marked bool
}

// unicodes are the encodings that have a mark. UTF-32's begins with UTF-16's, so it comes first.
var unicodes = []struct {
	Charset
	mark string
}{
	{Charset{name: "UTF-32LE", codec: utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)}, "\xff\xfe\x00\x00"},
	{Charset{name: "UTF-32BE", codec: utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)}, "\x00\x00\xfe\xff"},
	{Charset{name: "UTF-16LE", codec: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}, "\xff\xfe"},
	{Charset{name: "UTF-16BE", codec: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}, "\xfe\xff"},
	{Charset{}, Mark},
}

// Of returns the encoding that a file's mark declares, or else UTF-8.
func Of(start []byte) Charset {
	for _, u := range unicodes {
		if bytes.HasPrefix(start, []byte(u.mark)) {
			u.Marked = true
			return u.Charset
		}
	}
	return Charset{}
}

var fold = strings.NewReplacer("-", "", "_", "", " ", "").Replace

// aliases are everyday names that the registries lack, or take for another encoding.
var aliases = map[string]string{"ascii": "us-ascii", "latin1": "iso-8859-1", "iso88591": "iso-8859-1", "cp932": "shift_jis"}

// Named returns the encoding with a name, for a file that has the given start. A mark of that same encoding is kept.
func Named(name string, start []byte) (_ Charset, known bool) {
	short := fold(strings.ToLower(name))
	// These three ask for a mark, and leave the byte order to it.
	family, wantsMark := map[string]string{"utf8sig": "utf8", "utf16": "utf16", "utf32": "utf32"}[short]
	var found []Charset
	for _, u := range unicodes {
		if own := fold(strings.ToLower(u.String())); own == short || wantsMark && strings.HasPrefix(own, family) {
			if u.Marked = bytes.HasPrefix(start, []byte(u.mark)); u.Marked {
				return u.Charset, true
			}
			u.Marked = wantsMark
			found = append(found, u.Charset)
		}
	}
	if found != nil {
		return found[0], true
	}
	spellings := []string{aliases[short], name, strings.ReplaceAll(name, "_", "-"), short}
	for _, lookUp := range []func(string) (encoding.Encoding, error){ianaindex.IANA.Encoding, htmlindex.Get} {
		for _, spelling := range spellings {
			if codec, _ := lookUp(spelling); codec != nil && codec != encoding.Replacement {
				return Charset{name: name, codec: codec}, true
			}
		}
	}
	return Charset{}, false
}

func (c Charset) String() string {
	if c.IsUTF8() {
		return "UTF-8"
	}
	return c.name
}

// IsUTF8 reports whether a file's bytes are its text.
func (c Charset) IsUTF8() bool { return c.codec == nil }

// Misfit is the first place at which bytes do not decode, or text does not encode.
type Misfit struct {
	// Offset counts the bytes before it, and Line the lines up to it.
	Offset, Line int64
	// Byte is what is there, when decoding. Char is, when encoding.
	Byte byte
	Char rune
}

// Decode returns the text of data. With a Misfit, that text would not encode to the same bytes.
func (c Charset) Decode(data string) (string, *Misfit) {
	if c.IsUTF8() {
		return data, invalid(data)
	}
	// A decoder puts U+FFFD for what it cannot read, and says nothing. Only the way back shows it.
	text, _ := c.codec.NewDecoder().String(data)
	again, _ := encoding.ReplaceUnsupported(c.codec.NewEncoder()).String(text)
	if again == data {
		return text, nil
	}
	at := 0
	for at < min(len(again), len(data)-1) && again[at] == data[at] {
		at++
	}
	before, _ := c.codec.NewDecoder().String(data[:at])
	return text, &Misfit{Offset: int64(at), Line: lineAfter(before), Byte: data[at]}
}

// invalid finds the first byte of data that is not UTF-8.
func invalid(data string) *Misfit {
	if utf8.ValidString(data) {
		return nil
	}
	at := 0
	for {
		r, size := utf8.DecodeRuneInString(data[at:])
		if r == utf8.RuneError && size == 1 {
			return &Misfit{Offset: int64(at), Line: lineAfter(data[:at]), Byte: data[at]}
		}
		at += size
	}
}

// Encode returns the bytes of text, unless the encoding lacks one of its characters.
func (c Charset) Encode(text string) (string, *Misfit) {
	if c.IsUTF8() {
		return text, nil
	}
	data, at, err := transform.String(c.codec.NewEncoder(), text)
	if err == nil {
		return data, nil
	}
	char, _ := utf8.DecodeRuneInString(text[at:])
	return "", &Misfit{Offset: int64(at), Line: lineAfter(text[:at]), Char: char}
}

func lineAfter(text string) int64 { return 1 + int64(strings.Count(text, "\n")) }
