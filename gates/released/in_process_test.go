package released_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

// inProcess are the modules whose programs no profile can run: they call the operations of every strategy of
// memories, or both a machine's and exec. Only this file reaches past the command line.
var inProcess = []string{"delegation", "memories"}

// callList writes each call as the record of a run has it.
type callList struct{ strings.Builder }

func (l *callList) Started() error { return nil }

func (l *callList) Called(id string, args []any) error {
	parts := make([]string, len(args))
	for i, arg := range args {
		encoded, err := json.Marshal(arg)
		if err != nil {
			return err
		}
		parts[i] = string(encoded)
	}
	fmt.Fprintf(l, "%s(%s)", id, strings.Join(parts, ", "))
	return nil
}

func (l *callList) Returned(_ string, failure *apierror.Error) error {
	if failure != nil {
		fmt.Fprint(l, " ", failure.Code)
	}
	fmt.Fprintln(l)
	return nil
}

func (p program) transcriptInProcess(t *testing.T) string {
	arm, err := registry.Lookup(p.arm)
	require.NoError(t, err)
	var calls callList
	outcome := gates.Run(t, sandbox.Options{Language: arm, Observer: &calls, Grants: operation.Grants{HasExit: true}}, p.source)
	if outcome.Failure != nil {
		fmt.Fprintln(&calls, "failed:", outcome.Failure.Text)
	}
	return calls.String()
}
