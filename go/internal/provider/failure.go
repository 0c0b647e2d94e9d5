package provider

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"example.com/gg/internal/model"
	"example.com/gg/internal/text/excerpt"
)

// transient is the kind of a failure that is retried, and so of the call if the retries run out.
const transient = model.RetryExhausted

// failure is a failed attempt.
type failure struct {
	kind model.ErrorKind
	// status is 0 unless the server itself reported the failure.
	status int
	// message may hold anything that the server sent, a key included.
	message, hint string
	retryAfter    time.Duration
	// silent says that gg gave up waiting.
	silent bool
	// final says that no header makes it worth another attempt.
	final bool
}

func (f *failure) Error() string { return f.describe() }

// describe words the failure in one short line that holds no key, and no value of the variables.
func (f *failure) describe(variables ...string) string {
	text := f.message
	for _, secret := range Secrets(variables...) {
		// A placeholder such as "x" is struck out only as a whole word, or it would maim the others.
		pattern := regexp.QuoteMeta(excerpt.Valid(secret))
		if len(secret) < 8 {
			pattern = `\b` + pattern + `\b`
		}
		text = regexp.MustCompile(pattern).ReplaceAllLiteralString(text, "[redacted]")
	}
	words := strings.FieldsFunc(excerpt.Valid(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	text = excerpt.Line(strings.Join(words, " "), 600)
	switch {
	case f.status == http.StatusOK:
		text = "the server reported an error: " + text
	case f.status != 0:
		text = fmt.Sprintf("HTTP %d: %s", f.status, cmp.Or(text, http.StatusText(f.status)))
	}
	return text + f.hint
}

func wording(alternatives ...string) *regexp.Regexp {
	return regexp.MustCompile("(?is)" + strings.Join(alternatives, "|"))
}

// Servers agree on no codes, so these go by their words.
var (
	saysTooLong = wording(`context[_ ]length`, `context[_ ](size|window|limit)`, `(prompt|input) (is )?too long`, `request_too_large`,
		`maximum model length`, `exceeds the maximum number of tokens`,
		`maximum prompt length`, `exceeded model token limit`, `prompt exceeds max length`, `range of input length`) // xAI, Kimi, z.ai, DashScope
	saysNoVision = wording(`(not|n't|no endpoints found that) support.{0,30}(image|vision|multi-?modal)`,
		`(image|vision|multi-?modal).{0,40}(not supported|unsupported|only supported)`, `not a multi-?modal model`,
		`at most 0 image`, `unknown variant .image_url`, `required for image input`, `could not process image`)
	saysNoQuota = wording(`insufficient_quota`, `insufficient (credits|balance)`, `credit balance`, `billing_(error|hard_limit)`,
		`spend(ing)?[_ ](limit|cap)`, `api usage limits`, `monthly.{0,30}(limit|cap|threshold)`)
	saysUseResponses = wording(`v1/responses`, `responses api`)
	saysNoTools      = wording(`does not support tools`)
	// llama.cpp gives a 500 for a conversation that its template refuses.
	saysUnfit = wording(`roles must alternate`, `requires --jinja`)
)

// statusOfType stands in for the status of an error that comes inside a stream.
var statusOfType = map[string]int{
	"invalid_request_error": 400, "authentication_error": 401, "permission_error": 403, "not_found_error": 404,
	"invalid_prompt": 400, "context_length_exceeded": 400, "bio_policy": 400, "cyber_policy": 400, "misalignment_policy_violation": 400,
	"invalid_image": 400, "invalid_image_format": 400, "image_too_large": 400, "data_residency_mismatch": 400,
}

// refusal classifies an error response, or with the status 200 an error inside a stream.
func refusal(status int, body []byte) *failure {
	var outer struct {
		Error   json.RawMessage
		Message string
		Code    any
	}
	var inner struct {
		Message, Type string
		Code          any
		Metadata      struct{ Raw string }
		Details       json.RawMessage
	}
	// Each of these fits only some servers' errors, and what does not fit is left empty.
	_ = json.Unmarshal(body, &outer)
	_ = json.Unmarshal(outer.Error, &inner)
	_ = json.Unmarshal(outer.Error, &inner.Message)
	failed := &failure{status: status, message: cmp.Or(inner.Message, outer.Message, string(body))}
	if inner.Metadata.Raw != "" {
		failed.message += ": " + inner.Metadata.Raw // OpenRouter's copy of the real error
	}
	if status == http.StatusOK {
		code, _ := inner.Code.(float64)
		if code < 400 {
			code = 0
		}
		status = cmp.Or(int(code), statusOfType[inner.Type], statusOfType[fmt.Sprint(inner.Code)], statusOfType[fmt.Sprint(outer.Code)], http.StatusInternalServerError)
	}
	words := fmt.Sprintln(failed.message, inner.Type, inner.Code, outer.Code, string(inner.Details))
	switch {
	case status == http.StatusUnauthorized:
		failed.kind = model.Auth
	case saysNoQuota.MatchString(words):
		failed.kind, failed.final = model.Rejected, true
	case status == http.StatusForbidden:
		failed.kind = model.Auth
	case status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status == http.StatusConflict:
		failed.kind = transient
	case status == http.StatusRequestEntityTooLarge || saysTooLong.MatchString(words):
		failed.kind = model.ContextTooLong
	case saysNoVision.MatchString(words):
		failed.kind = model.VisionUnsupported
	case saysUseResponses.MatchString(words) && status < 500:
		failed.kind, failed.hint = model.Rejected, " (model.api chooses between chat and responses)"
	case status >= 500 && !saysUnfit.MatchString(words):
		failed.kind = transient
	case saysNoTools.MatchString(words):
		failed.kind, failed.hint = model.Rejected, " (a model without tool calls needs --reply text)"
	default:
		failed.kind = model.Rejected
	}
	return failed
}

func unwritable(err error) error {
	return &failure{kind: model.Rejected, message: "the request cannot be written: " + err.Error()}
}

// windowFull is a reply that stopped because the model's window had no room for more.
func windowFull() error {
	return &failure{kind: model.ContextTooLong, message: "the reply ran into the end of the model's context window"}
}

const (
	declinedWords = "the model declined to answer: "
	filtered      = "a content filter stopped the reply"
)

// Declined reports whether a failure's message tells of a reply that the model or a filter stopped.
func Declined(message string) bool { return strings.Contains(message, declinedWords) }

// declined is a reply that the model or a filter stopped. What came of it is not run.
func declined(why string) error {
	return &failure{kind: model.Rejected, message: declinedWords + why}
}

// heed follows the headers with which both providers say whether to try again, and when.
func (f *failure) heed(header http.Header) {
	switch should := header.Get("X-Should-Retry"); {
	case should == "false" && f.kind == transient:
		f.kind = model.Rejected
	case should == "true" && f.kind == model.Rejected && !f.final:
		f.kind = transient
	}
	f.retryAfter = retryAfter(header)
}

// retryAfter is the delay that a response asks for, or 0.
func retryAfter(header http.Header) time.Duration {
	seconds, err := strconv.ParseFloat(header.Get("Retry-After"), 64)
	if date, dateErr := http.ParseTime(header.Get("Retry-After")); dateErr == nil {
		seconds, err = time.Until(date).Seconds(), nil
	}
	if milliseconds, msErr := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); msErr == nil {
		seconds, err = milliseconds/1000, nil
	}
	if err == nil && seconds > 0 {
		return time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
	}
	return 0
}
