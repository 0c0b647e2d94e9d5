// Package temporal runs a study's trials on other machines, through a Temporal server. docs/reference/workers.md is its manual.
//
// A trial is one workflow, whose history is all that the two sides share. The coordinator signals the trial into it in
// pieces. An activity reads them, runs the trial, and signals back the record as it grows and the other files at the end.
package temporal

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"time"

	"example.com/gg/internal/study/trial"
)

// version is that of the payloads below, which a server stores.
const version = 1

// The names that a server knows.
const (
	workflowName = "gg-trial"
	activityName = "gg-attempt"
	inputSignal  = "input"
	outputSignal = "output"
)

// The types of failure that an attempt or a workflow ends with.
const (
	refusedType = "Refused"
	stoppedType = "WorkerStopped"
	lostType    = "WorkersLost"
)

// By default a server takes 2 MB in a payload, and 50 MB and 10,000 signals in a history. JSON makes data a third larger.
const (
	pieceBytes = 512 << 10
	// maxInput and maxOutput bound the compressed bytes in one history, over all attempts.
	maxInput  = 8 << 20
	maxOutput = 24 << 20
	// costReserve is the part of maxOutput that a record may use only for the lines that tell its cost.
	costReserve = 2 << 20
	// maxLiveSignals is how many signals may be spent on a record before its trial ends.
	maxLiveSignals = 4000
	// maxUnpacked bounds a stream once it is decompressed.
	maxUnpacked = 512 << 20
)

const (
	// heartbeatTimeout bounds the outage that a trial outlasts, and is how long a dead worker's trial waits.
	heartbeatTimeout = 30 * time.Second
	maxLosses        = 5
	maxAttempts      = 200
)

// order is the input of a workflow and, with an attempt's number, of each activity.
type order struct {
	Version int    `json:"version"`
	Trial   string `json:"trial"`
	// Pieces is how many input signals there are.
	Pieces  int `json:"pieces"`
	Attempt int `json:"attempt,omitempty"`
}

// The streams that pieces make up.
const (
	specStream   = "spec"
	taskStream   = "task"
	recordStream = "record"
	filesStream  = "files"
)

// piece is a signal's payload: a compressed part of a stream.
type piece struct {
	Attempt int    `json:"attempt,omitempty"`
	Stream  string `json:"stream"`
	// Offset counts the stream's earlier bytes, decompressed.
	Offset int64  `json:"offset"`
	Data   []byte `json:"data"`
}

// receipt is the result of the attempt that finished, and so of the workflow.
type receipt struct {
	Attempt int          `json:"attempt"`
	Worker  string       `json:"worker"`
	Result  trial.Result `json:"result"`
	// Lengths are those of the streams that were sent whole.
	Lengths map[string]int64 `json:"lengths"`
	// Omitted says why the files beside the record were not sent.
	Omitted string `json:"omitted,omitempty"`
}

// cut makes pieces of data, which starts at offset in its stream.
func cut(stream string, offset int64, data []byte) (pieces []piece) {
	for len(data) > 0 {
		size := min(len(data), pieceBytes)
		var compressed bytes.Buffer
		compressor := gzip.NewWriter(&compressed)
		_, _ = compressor.Write(data[:size]) // into memory
		_ = compressor.Close()
		pieces = append(pieces, piece{Stream: stream, Offset: offset, Data: compressed.Bytes()})
		data, offset = data[size:], offset+int64(size)
	}
	return pieces
}

func weight(pieces []piece) (total int) {
	for _, p := range pieces {
		total += len(p.Data)
	}
	return total
}

// after returns what the piece adds to a stream of that length, which is nothing if it came before.
func (p piece) after(length int64) ([]byte, error) {
	switch {
	case p.Offset < length:
		return nil, nil
	case p.Offset > length:
		return nil, fmt.Errorf("a piece of the %s is missing at byte %d", p.Stream, length)
	case length >= maxUnpacked:
		return nil, fmt.Errorf("the %s passes %d MiB", p.Stream, maxUnpacked>>20)
	}
	var data []byte
	decompressor, err := gzip.NewReader(bytes.NewReader(p.Data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(decompressor, pieceBytes+1))
	}
	if err != nil || len(data) > pieceBytes {
		return nil, fmt.Errorf("the piece of the %s at byte %d is damaged", p.Stream, length)
	}
	return data, nil
}
