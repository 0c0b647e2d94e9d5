// Package record is a run's account of itself: events, one JSON object a line, written as they happen.
// It holds all that a run needs in order to be resumed or replayed.
package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"
)

// Version is that of the format. It rises only for a change that an older gg would misread.
const Version = 2

// Line is an event, with the fields that every line has.
type Line struct {
	Type  string    `json:"type"`
	Agent string    `json:"agent"`
	Time  time.Time `json:"time"`
	// Event is nil for a type that this gg does not know.
	Event Event `json:"-"`

	// Span is set by a scan.
	Span Span `json:"-"`
	// Redacted is set by Restore, on a line that still lacks a secret.
	Redacted bool `json:"-"`
}

// Span is where a line lies in its file.
type Span struct {
	offset, size int64
}

// Read reads the line again.
func (s Span) Read(file io.ReaderAt) (Line, error) { return s.read(file, Decode) }

func (s Span) read(file io.ReaderAt, decode func([]byte) (Line, error)) (Line, error) {
	data := make([]byte, s.size)
	if _, err := file.ReadAt(data, s.offset); err != nil {
		return Line{}, err
	}
	return decode(bare(data))
}

// End is the offset of the next line.
func (s Span) End() int64 { return s.offset + s.size }

func bare(line []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))) }

var typeNames = func() map[reflect.Type]string {
	names := map[reflect.Type]string{}
	for name, event := range events {
		names[reflect.TypeOf(event)] = name
	}
	return names
}()

// Encode writes an event as one line, with its line end.
func Encode(agent string, at time.Time, event Event) ([]byte, error) {
	name, known := typeNames[reflect.TypeOf(event)]
	if !known {
		return nil, fmt.Errorf("%T is not an event", event)
	}
	out := bytes.NewBuffer(make([]byte, 0, 256))
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	out.WriteString(`{"type":"` + name + `","agent":`)
	if err := encoder.Encode(agent); err != nil {
		return nil, err
	}
	out.Truncate(out.Len() - len("\n"))
	out.WriteString(`,"time":"`)
	out.Write(append(at.UTC().AppendFormat(out.AvailableBuffer(), time.RFC3339Nano), '"'))
	// The event's object continues this one. Every event has a field that is always written.
	joint := out.Len()
	if err := encoder.Encode(event); err != nil {
		return nil, err
	}
	out.Bytes()[joint] = ','
	return out.Bytes(), nil
}

// Decode reads one line.
func Decode(data []byte) (Line, error) {
	line, fields, ok := cutHead(data)
	if !ok {
		if err := json.Unmarshal(data, &line); err != nil {
			return line, err
		}
		fields = data
	}
	if line.Type == "" {
		return line, errors.New("it has no type")
	}
	if example, known := events[line.Type]; known {
		event := reflect.New(reflect.TypeOf(example))
		if err := json.Unmarshal(fields, event.Interface()); err != nil {
			return line, err
		}
		line.Event = event.Elem().Interface()
	}
	return line, nil
}

// cutHead parts a line that starts as Encode starts one into the common fields and an object of the rest, so that it
// is parsed once and not twice. A display reads two lines for each call that a program makes.
func cutHead(data []byte) (line Line, fields []byte, ok bool) {
	var values [3][]byte
	for i, key := range [...]string{`{"type":"`, `,"agent":"`, `,"time":"`} {
		if data, ok = bytes.CutPrefix(data, []byte(key)); !ok {
			return Line{}, nil, false
		}
		values[i], data, _ = bytes.Cut(data, []byte(`"`))
	}
	line.Type, line.Agent = string(values[0]), string(values[1])
	needsDecoding := func(r rune) bool { return r < ' ' || r == '\\' || r == utf8.RuneError }
	if events[line.Type] == nil || strings.ContainsFunc(line.Agent, needsDecoding) || line.Time.UnmarshalText(values[2]) != nil ||
		!bytes.HasPrefix(data, []byte(`,"`)) {
		return Line{}, nil, false
	}
	return line, append([]byte("{"), data[1:]...), true
}

// Milliseconds is how events state a duration.
func Milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
