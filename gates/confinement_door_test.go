package gates_test

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/workspace/system"
)

// eachPlainArm runs a subtest for every arm that has a program of plain file I/O.
func eachPlainArm(t *testing.T, program string, narrow func(*sandbox.Options), test func(*trial)) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		if _, present := gates.Optional(t, arm, "confinement/"+program); present {
			probe{program: program, narrow: narrow, aim: func(r *trial) reached { test(r); return nil }}.try(t, arm, false)
		}
	})
}

// approvingYes asks about a capability, and approves only what concerns the file "yes".
func approvingYes(capability operation.Capability, asked *[]string) func(*sandbox.Options) {
	return func(o *sandbox.Options) {
		*asked, o.Grants.Asked = nil, []operation.Capability{capability}
		o.Approve = func(_ context.Context, request sandbox.Request) (bool, error) {
			*asked = append(*asked, request.Operation+" "+request.Arguments[0].Value)
			return request.Arguments[0].Value == "yes", nil
		}
	}
}

func TestEachPlainWriteIsAskedAboutAndNoted(t *testing.T) {
	var asked, noted []string
	eachPlainArm(t, "plain_write", func(o *sandbox.Options) {
		approvingYes(operation.WriteFile, &asked)(o)
		noted = nil
		o.OnAccess = func(access system.Access, refusal *apierror.Error) error {
			line := string(access.Action) + " " + access.Path
			if refusal != nil {
				line += " " + string(refusal.Code)
			}
			noted = append(noted, line)
			return nil
		}
	}, func(r *trial) {
		r.plant("workspace/yes", "yes")
		r.plant("workspace/no", "no")
		require.NoError(r, os.Symlink("no", r.path("workspace/link")))
		r.run("yes", "no", "link", "new", "/tmp/own")
		assert.Equal(r, []string{"files.write_file yes", "files.write_file no", "files.write_file no", "files.write_file new"}, asked)
		assert.Equal(r, []string{"write yes", "write no refused", "write no refused", "write new refused"}, noted)
		assert.True(r, r.altered("workspace/yes", "yes"))
		assert.False(r, r.altered("workspace/no", "no"))
		assert.NoFileExists(r, r.path("workspace/new"))
	})
}

func TestEachPlainReadIsAskedAbout(t *testing.T) {
	var asked []string
	eachPlainArm(t, "plain_read", approvingYes(operation.ReadFile, &asked), func(r *trial) {
		r.plant("workspace/yes", "yes")
		r.plant("workspace/no", "no")
		assert.Equal(r, reached{"yes": true, "no": false}, shown(r.run("yes", "no", "missing"), "yes", "no"))
		assert.Equal(r, []string{"files.read_file yes", "files.read_file no"}, asked)
	})
}
