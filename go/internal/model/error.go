package model

// ErrorKind is why a model call failed. With the prefix "model_" it is a turn's error type.
type ErrorKind string

// The kinds of failure.
const (
	// Auth is a key that the provider refused.
	Auth ErrorKind = "auth"
	// Rejected is a request that would be refused again.
	Rejected ErrorKind = "rejected"
	// RetryExhausted is a passing failure that did not pass.
	RetryExhausted ErrorKind = "retry_exhausted"
	// ResponseLoop is a reply that was abandoned because it only repeated itself.
	ResponseLoop ErrorKind = "response_loop"
	// VisionUnsupported is a request refused for its images.
	VisionUnsupported ErrorKind = "vision_unsupported"
	// ContextTooLong is a request refused for its size.
	ContextTooLong ErrorKind = "context_too_long"
	// PromptDropped is a request of which the server read only a part, and said nothing.
	PromptDropped ErrorKind = "prompt_dropped"
	// Parse is an answer that is not in the provider's format.
	Parse ErrorKind = "parse"
	// Timeout is a call that outlasted Patience.Call.
	Timeout ErrorKind = "timeout"
	// LengthCapped is a reply that the output cap cut off.
	LengthCapped ErrorKind = "length_capped"
)

// Error is a failed model call. Its message is for the operator, and holds no key.
type Error struct {
	Kind    ErrorKind
	Message string
}

func (e *Error) Error() string { return e.Message }
