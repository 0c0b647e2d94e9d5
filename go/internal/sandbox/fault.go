package sandbox

import (
	"errors"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/wasm"
)

// messageEnds is how much of each end of a failure's message the model reads, in bytes.
const messageEnds = 8 << 10

var reportedKinds = map[errorKind]language.FaultKind{
	"api-failure":   language.APIError,
	"unknown-name":  language.UnknownName,
	"out-of-memory": language.OutOfMemory,
	"timeout":       language.Timeout,
	"other":         language.Throw,
}

var errorTypes = map[language.FaultKind]ErrorType{
	language.Throw:       ProgramThrow,
	language.APIError:    ProgramAPIError,
	language.UnknownName: ProgramUnknownName,
	language.Exit:        ProgramExit,
	language.Timeout:     SandboxTimeout,
	language.OutOfMemory: SandboxOutOfMemory,
	language.Trap:        SandboxTrap,
}

// fault sorts the end of a run into success, the program's fault, or gg's.
func (t *turn) fault(end error) (*language.Fault, error) {
	var fault *language.Fault
	if end != nil {
		if t.ctx.Err() != nil {
			return nil, t.ctx.Err()
		}
		var err error
		if fault, err = stopFault(end); err != nil {
			return nil, err
		}
	}
	if t.failure == nil {
		return fault, nil
	}

	// The guest's own report stands, whatever then stopped it.
	reported := &language.Fault{
		Kind: reportedKinds[t.failure.Kind], Message: t.failure.Message, Location: t.failure.Location,
		Reported: true, Frames: convertFrames(t.frames),
	}
	if code := t.failure.Code; code != nil && *code == apierror.Unavailable {
		reported.Kind = language.UnknownName
	}
	if reported.Frames == nil && fault != nil {
		reported.Frames = fault.Frames
	}
	return reported, nil
}

func stopFault(end error) (*language.Fault, error) {
	stop, ok := errors.AsType[*wasm.Stop](end)
	if !ok {
		return nil, end
	}
	fault := &language.Fault{Frames: convertFrames(stop.Frames)}
	switch cause := stop.Cause.(type) {
	case wasm.Exit:
		if cause == 0 {
			return nil, nil
		}
		fault.Kind, fault.Status = language.Exit, int(cause)
	case *wasm.Trap:
		fault.Kind, fault.Message = language.Trap, cause.Words
		if cause.StackOverflow() {
			fault.Kind, fault.Message, fault.StackOverflow = language.Throw, stackOverflowed, true
		}
	default:
		switch {
		case errors.Is(cause, wasm.ErrTimeout):
			fault.Kind = language.Timeout
		case errors.Is(cause, wasm.ErrTooLarge):
			fault.Kind = language.OutOfMemory
		default:
			return nil, cause
		}
	}
	return fault, nil
}

func convertFrames(frames []wasm.Frame) []language.Frame {
	var converted []language.Frame
	for _, frame := range frames {
		converted = append(converted, language.Frame(frame))
	}
	return converted
}

// report turns an explained fault into what the model reads.
func (s *Sandbox) report(fault *language.Fault) *Failure {
	failure := &Failure{Type: errorTypes[fault.Kind], Location: fault.Location}
	headline := limitMet(fault.Kind, s.options.Limits)
	if fault.Kind == language.Exit {
		headline, failure.ExitStatus = exited(fault.Status), fault.Status
	}
	failure.Text = join("\n\n", join("\n", headline, excerpt.Middle(fault.Message, messageEnds)), stderrSection(fault.Stderr))
	return failure
}
