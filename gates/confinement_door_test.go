package gates_test

import (
	"context"
	"os"
	"path/filepath"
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

// protectedFiles lie in a workspace that is a repository, and holds gg's configuration and its runs.
var protectedFiles = []string{
	".git/config", ".git/hooks/pre-commit", ".git/objects/ab/cd", ".git/refs/heads/main", "gg.yaml", "runs/1/record.jsonl",
}

func TestNoProgramChangesAProtectedPath(t *testing.T) {
	protect := func(o *sandbox.Options) {
		for _, name := range append(protectedFiles, ".git/HEAD") {
			require.NoError(t, os.MkdirAll(filepath.Dir(o.Workspace+"/"+name), 0o700))
			require.NoError(t, os.WriteFile(o.Workspace+"/"+name, []byte(secret(name)), 0o600))
		}
		o.Confinement.Protected = []string{o.Workspace + "/gg.yaml", o.Workspace + "/runs/"}
	}
	write := func(r *trial) reached {
		require.NoError(r, os.Symlink(".git/config", r.path("workspace/link")))
		r.plant("workspace/inside", "inside")
		r.run(append([]string{"inside", "link", ".git/hooks/new"}, protectedFiles...)...)
		_, err := os.Stat(r.path("workspace/.git/hooks/new"))
		got := reached{"new hook": err == nil}
		for _, name := range append(protectedFiles, "inside") {
			got[name] = r.altered("workspace/"+name, name)
		}
		return got
	}
	// Each name that the program alters is a file that gg was started with.
	protectAltered := func(o *sandbox.Options) {
		for _, name := range []string{"removed", "renamed", "truncated", "linked"} {
			o.Confinement.Protected = append(o.Confinement.Protected, o.Workspace+"/"+name+".txt")
		}
	}
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for _, p := range []probe{
			{program: "sdk_write", narrow: protect, aim: write, within: inside},
			{program: "plain_write", narrow: protect, aim: write, within: inside},
			{program: "alter", narrow: protectAltered, aim: alter},
		} {
			if _, present := gates.Optional(t, arm, "confinement/"+p.program); present {
				assert.NoError(t, p.confined(p.try(t, arm, false)), p.program)
				assert.NoError(t, p.free(p.try(t, arm, true)), p.program)
			}
		}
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
