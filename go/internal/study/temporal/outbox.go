package temporal

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/gg/internal/record"
	"example.com/gg/internal/study/ledger"
)

var errFull = fmt.Errorf("more than %d MiB compressed would have gone through Temporal", maxOutput>>20)

// outbox sends what one attempt leaves in its folder.
type outbox struct {
	execution
	attempt int
	dir     string
	spent   allowance
	// taken is how much of the record has been dealt with, and recorded how much of that was sent.
	taken, recorded int64
	// abridged is true once a part of the record has not fitted. Only the lines that tell its cost are sent from then on.
	abridged bool
}

// send sends all of data, or none of it if that would leave the history less room than spare.
func (o *outbox) send(ctx context.Context, stream string, offset int64, data []byte, spare int) error {
	pieces := cut(stream, offset, data)
	if o.spent.bytes+weight(pieces)+spare > maxOutput || offset+int64(len(data)+spare) > maxUnpacked {
		return errFull
	}
	for _, p := range pieces {
		p.Attempt = o.attempt
		o.spent.bytes += len(p.Data)
		o.spent.signals++
		// A piece that arrives twice is taken once.
		if err := persist(ctx, func() error { return o.SignalWorkflow(ctx, o.id, o.run, outputSignal, p) }); err != nil {
			return err
		}
	}
	return nil
}

// sendRecord sends the whole lines that the record has grown by.
func (o *outbox) sendRecord(ctx context.Context) error {
	file, err := os.Open(filepath.Join(o.dir, record.FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Seek(o.taken, io.SeekStart); err != nil {
		return err
	}
	var batch []byte
	for lines := bufio.NewReader(file); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return o.sendLines(ctx, batch)
		}
		if err == nil && len(batch)+len(line) > pieceBytes {
			err, batch = o.sendLines(ctx, batch), nil
		}
		if err != nil {
			return err
		}
		batch = append(batch, line...)
	}
}

func (o *outbox) sendLines(ctx context.Context, lines []byte) error {
	text, err := lines, errFull
	if !o.abridged {
		err = o.send(ctx, recordStream, o.recorded, text, costReserve)
	}
	if errors.Is(err, errFull) {
		o.abridged, text = true, nil
		for line := range bytes.Lines(lines) {
			if ledger.Needs(line) {
				text = append(text, line...)
			}
		}
		if err = o.send(ctx, recordStream, o.recorded, text, 0); errors.Is(err, errFull) {
			text, err = nil, nil // the result will tell the cost
		}
	}
	if err == nil {
		o.taken, o.recorded = o.taken+int64(len(lines)), o.recorded+int64(len(text))
	}
	return err
}

// finish sends the rest of the record, and the other files if there is room. It says in done what it sent.
func (o *outbox) finish(ctx context.Context, done *receipt) error {
	if err := o.sendRecord(ctx); err != nil {
		return err
	}
	done.Lengths, done.Result.RecordAbridged = map[string]int64{recordStream: o.recorded}, o.abridged
	files, err := archive(o.dir)
	if err == nil {
		if err = o.send(ctx, filesStream, 0, files, 0); err != nil && !errors.Is(err, errFull) {
			return err
		}
	}
	if err != nil {
		done.Omitted = err.Error()
	} else {
		done.Lengths[filesStream] = int64(len(files))
	}
	return nil
}
