package gg

import (
	"context"

	"example.com/gg/internal/executor/selfcheck"
)

// Check is one language's verdict. Its JSON form is the line that `gg selfcheck --json` prints.
type Check struct {
	Language string `json:"language"`
	OK       bool   `json:"ok"`
	// PrepareMs is the time from source to machine code.
	PrepareMs float64 `json:"prepareMs"`
	// Error is the diagnostics, or how the toolchain failed.
	Error string `json:"error,omitempty"`
}

// SelfCheck takes the opening program through a language's installed toolchain and guest. A broken toolchain is a verdict, not an error.
func SelfCheck(ctx context.Context, languageID string) (Check, error) {
	arm, err := lookup(languageID)
	if err != nil {
		return Check{}, err
	}
	took, err := selfcheck.Arm(ctx, arm)
	check := Check{Language: arm.ID, OK: err == nil, PrepareMs: milliseconds(took)}
	if err != nil {
		check.Error = err.Error()
	}
	return check, ctx.Err()
}
