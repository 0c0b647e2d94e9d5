package provider

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"github.com/openai/openai-go/v3/packages/ssestream"

	"example.com/gg/internal/model"
)

// Limits, in bytes. A stream takes many times the size of the reply that it carries.
const (
	maxReply     = 8 << 20
	maxStream    = 256 << 20
	maxErrorBody = 64 << 10
)

// attempt is one HTTP exchange.
type attempt struct {
	model.Request
	quirks
	// limit is the largest output cap that the server takes, under smallCap.
	limit int64
	// heard is called at each sign of life from the server.
	heard func()
	// received is the size of the reply so far, and written is the part of it that the model wrote.
	received, written int
	// usage is the server's count so far.
	usage model.Usage
	// forgone are the features that the API has no place for.
	forgone []loss

	// refused is the caller's, and withheld is what to add to it if the attempt succeeds.
	refused  *sync.Map
	withheld [][sha256.Size]byte
	// voided counts the thoughts that an edit has voided, and prefix is the digest of the whole request.
	voided int
	prefix string
}

// bill reports what a failed attempt took. Most servers count only at a stream's end, yet charge for one that broke.
func (a *attempt) bill(mayEstimate bool) {
	const bytesPerToken = 4
	usage := nonNegative(a.usage)
	estimated := mayEstimate && a.received > 0 && usage.Prompt() == 0
	if estimated {
		size := len(a.System)
		for _, m := range a.Messages {
			size += len(m.Text)
			for _, call := range m.Calls {
				size += len(call.Arguments)
			}
		}
		usage.Input, usage.Output = int64(size/bytesPerToken), max(usage.Output, int64(a.written/bytesPerToken))
	} else if written := int64(a.written / bytesPerToken); mayEstimate && usage.Output <= 1 && written > usage.Output {
		usage.Output, estimated = written, true
	}
	if usage != (model.Usage{}) && a.Wasted != nil {
		a.Wasted(usage, estimated)
	}
}

// intercept is middleware for both SDKs. It takes over failed responses, as compatible servers' errors do not fit the SDKs' types.
func (a *attempt) intercept(request *http.Request, next func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	response, err := next(request)
	if err != nil {
		return nil, err
	}
	a.heard()
	if response.StatusCode < 300 {
		return response, nil
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBody)) // the status says enough without it
	failed := refusal(response.StatusCode, body)
	failed.heed(response.Header)
	if response.StatusCode == http.StatusNotFound && failed.hint == "" {
		failed.hint = " (check the model's name, and that the server has " + request.URL.Path + ")"
	}
	return nil, failed
}

// httpClient follows no redirect, which would carry the key elsewhere, and leaves all timeouts to the caller.
var httpClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// assembler builds a reply from a response.
type assembler interface {
	// event takes one event's data, or a whole answer that was not streamed, and says whether it was the last.
	event(data []byte) (last bool, err error)
	// finished says whether the model's reason for stopping has come.
	finished() bool
	// result is the reply, as written by the named model.
	result(name string) (model.Reply, error)
}

// errMalformed is an event that is not in the provider's format.
var errMalformed = errors.New("malformed event")

// read feeds a response to an assembler. It goes by the body, since servers mislabel their content.
func (a *attempt) read(response *http.Response, into assembler) error {
	defer response.Body.Close()
	body := bufio.NewReader(&watchedBody{Reader: response.Body, heard: a.heard})
	for start, _ := body.Peek(1); len(start) > 0 && len(bytes.TrimSpace(start)) == 0; start, _ = body.Peek(1) {
		_, _ = body.ReadByte() // it has been peeked
	}
	if start, _ := body.Peek(1); len(start) > 0 && !strings.Contains("deir:\xef", string(start)) {
		return readWhole(body, into)
	}

	// The added blank line ends a last event that lacks one. The decoder is for plain SSE, so it serves both formats.
	events := ssestream.NewDecoder(&http.Response{Body: io.NopCloser(io.MultiReader(body, strings.NewReader("\n\n")))})
	for events.Next() {
		data := bytes.TrimSpace(events.Event().Data)
		if len(data) == 0 {
			continue
		}
		last, err := into.event(data)
		if errors.Is(err, errMalformed) {
			if !events.Next() {
				break // the stream was cut in the middle of it
			}
			return malformed(data)
		}
		if last || err != nil {
			return err
		}
	}
	switch err := events.Err(); {
	case into.finished():
		return nil
	case errors.Is(err, bufio.ErrTooLong):
		return tooLong(maxReply)
	case err != nil:
		return err
	}
	return &failure{kind: transient, message: "the stream ended before the reply did"}
}

func readWhole(body io.Reader, into assembler) error {
	data, err := io.ReadAll(io.LimitReader(body, 2*maxReply+1))
	if err != nil {
		return err
	}
	if len(data) > 2*maxReply {
		return tooLong(maxReply)
	}
	last, err := into.event(data)
	if errors.Is(err, errMalformed) || err == nil && !last {
		return malformed(data)
	}
	return err
}

func malformed(data []byte) error {
	return &failure{kind: model.Parse, message: "the answer is not in the provider's format: " + string(data)}
}

func tooLong(limit uint64) error {
	return &failure{kind: model.LengthCapped, message: fmt.Sprintf("the reply was abandoned at over %s", humanize.IBytes(limit))}
}

// watchedBody reports each read, and ends a stream that has no end.
type watchedBody struct {
	io.Reader
	heard func()
	size  int
}

func (b *watchedBody) Read(p []byte) (int, error) {
	if b.size > maxStream {
		return 0, tooLong(maxStream)
	}
	n, err := b.Reader.Read(p)
	if n > 0 {
		b.heard()
		b.size += n
	}
	return n, err
}

// count adds to the size of the reply.
func (a *attempt) count(size int) error {
	if a.received += size; a.received > maxReply {
		return tooLong(maxReply)
	}
	if a.Progress != nil && size > 0 {
		a.Progress(a.received)
	}
	return nil
}

// grow appends a delta to one part of the reply.
func (a *attempt) grow(part *[]byte, delta string, kind model.BlockKind) error {
	before := len(*part)
	*part, a.written = append(*part, delta...), a.written+len(delta)
	if err := a.count(len(delta)); err != nil {
		return err
	}
	if a.Stream != nil && delta != "" {
		a.Stream(model.Delta{Kind: kind, Text: delta, First: before == 0})
	}
	window := a.loopWindow(kind)
	if len(*part)/loopStride > before/loopStride && endsInLoop(*part, window) {
		return &failure{kind: model.ResponseLoop, message: "the reply was abandoned after it had only repeated itself for " + humanize.IBytes(uint64(window))}
	}
	return nil
}

// loopWindow is the repetition allowed in a block. The text is the program, unless tools are on offer.
func (a *attempt) loopWindow(kind model.BlockKind) int {
	if kind == model.CallBlock || kind == model.TextBlock && len(a.Tools) == 0 {
		return programWindow
	}
	return proseWindow
}

// nonNegative keeps a server's counts from lowering a run's totals.
func nonNegative(u model.Usage) model.Usage {
	u.Input, u.CacheRead, u.CacheWrite, u.Output = max(u.Input, 0), max(u.CacheRead, 0), max(u.CacheWrite, 0), max(u.Output, 0)
	return u
}
