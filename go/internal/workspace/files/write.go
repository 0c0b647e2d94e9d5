package files

import (
	"context"
	"strings"

	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/text/charset"
)

// standIn is what a view, a search and a command's output have for bytes that do not decode.
const standIn = "\uFFFD"

// WriteFile replaces or creates a text file, with its parents, and returns the number of bytes written.
// Without an encoding, it keeps the one that the file's mark declares.
func (f *Files) WriteFile(ctx context.Context, path, contents string, encoding *string) (uint64, error) {
	return f.writeWhole(ctx, path, func(t *target) (string, error) {
		start := t.start(2 * charset.MarkBytes)
		set, err := charsetOf(start, encoding)
		if err != nil {
			return "", err
		}
		if encoding == nil && strings.Contains(contents, standIn) {
			if err := f.checkStandIns(ctx, t, set); err != nil {
				return "", err
			}
		}
		// Text that has a mark of its own gets no second one, unless that is what the file holds.
		if old, _ := set.Decode(string(start)); set.Marked &&
			(!strings.HasPrefix(contents, charset.Mark) || strings.HasPrefix(old, charset.Mark+charset.Mark)) {
			contents = charset.Mark + contents
		}
		return encode(t.name, set, contents)
	})
}

// WriteBytes is WriteFile for bytes, which it stores as they are.
func (f *Files) WriteBytes(ctx context.Context, path string, data wire.Bytes) (uint64, error) {
	return f.writeWhole(ctx, path, func(*target) (string, error) { return string(data), nil })
}

func (f *Files) writeWhole(ctx context.Context, path string, contents func(*target) (string, error)) (written uint64, err error) {
	err = f.rewrite(ctx, path, func(t *target) error {
		if err := t.files.CheckCurrent(t.files.hostPath(t.resolved), t.name); t.file != nil && err != nil {
			return err
		}
		data, err := contents(t)
		if err != nil {
			return err
		}
		written = uint64(len(data))
		return t.putText(ctx, data)
	})
	return written, err
}

// NoteLoss says that the running program has been given text with stand-ins for some bytes, and where that came from.
// "" forgets it.
func (f *Files) NoteLoss(source string) { f.loss.Store(source) }

// checkStandIns refuses text whose stand-ins may be all that is left of some bytes.
func (f *Files) checkStandIns(ctx context.Context, t *target, set charset.Charset) error {
	if t.file != nil && t.info.Size() <= MaxBytes {
		old, err := t.read(ctx)
		if err != nil {
			return err
		}
		text, misfit := set.Decode(old)
		if misfit != nil {
			return errWouldLose(t.name, set, misfit)
		}
		if strings.Contains(text, standIn) {
			return nil
		}
	}
	if source, _ := f.loss.Load().(string); source != "" {
		return errLossyText(t.name, source)
	}
	return nil
}

// charsetOf returns the encoding of a file with the given start. One that a program names beats the file's mark.
func charsetOf(start []byte, encoding *string) (charset.Charset, error) {
	if encoding == nil {
		return charset.Of(start), nil
	}
	set, known := charset.Named(*encoding, start)
	if !known {
		return set, errUnknownEncoding(*encoding)
	}
	return set, nil
}

func encode(name string, set charset.Charset, text string) (string, error) {
	data, misfit := set.Encode(text)
	if misfit != nil {
		return "", errUnencodable(name, set, misfit)
	}
	return data, nil
}
