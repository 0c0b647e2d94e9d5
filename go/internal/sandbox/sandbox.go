// Package sandbox takes one agent's programs from source to outcome: prepare, run, report.
// A program's own failure is part of its Outcome. An error is always a fault of gg's, and is never shown to a model.
package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sdk/docs"
	"example.com/gg/internal/sdk/session"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/sdk/views"
	"example.com/gg/internal/workspace/files"
	"example.com/gg/internal/workspace/system"
)

// Options are the whole specification of a sandbox. Package executor makes them from a profile.
type Options struct {
	Language *language.Registered
	// Workspace is the directory that programs work in.
	Workspace string
	Grants    operation.Grants
	// SDKOnly withholds the workspace from plain file I/O, so that every access is an operation.
	SDKOnly bool
	// Confinement widens or lifts what holds programs, compilers and commands.
	Confinement launch.Confinement
	// Origin, if set, is the run's workspace, of which Workspace may be a worktree.
	Origin string
	// Limits that are zero have their defaults.
	Limits Limits
	// Deadline, if set, is the end of the run's time. After it, only the operations that report are let through.
	Deadline time.Time
	// TempDir is the guest's /tmp, which is made if need be and never removed. The default lasts until Close.
	TempDir string
	// LineCap is how many lines a view of a file shows if it is given no limit, and ReadCap how many a read returns. Zero means all.
	LineCap, ReadCap int
	// Offload, if set, has shell save each command's output and return only its end.
	Offload *shell.Offload
	// OutputDir is where that output is saved, which is made on first need. The default lasts until Close.
	OutputDir string
	// ReadOnly are the absolute paths of folders outside the workspace that operations may read.
	ReadOnly []string
	// DocViewTypes says which types are opened with a function's documentation. Nil means the default.
	DocViewTypes *docs.ViewTypes
	// Spell names an operation in a refusal. The default is the language's spelling.
	Spell func(id string) string
	// Refuse, if set, says why a granted operation is barred for now, or returns "".
	Refuse func(operation.Row) string
	// Approve decides each call that Grants.Asks about. Without it they are all refused.
	Approve Approver
	// AskDenials also puts to Approve each host and path that the policy keeps from a command.
	AskDenials bool
	// Lasting, if set, holds what the sandbox takes over from an earlier one with the same options, and leaves for a later one.
	Lasting *Lasting
	// Agent is the name under which it is asked.
	Agent string
	// Observer, if set, sees every operation.
	Observer Observer
	// OnCommand, if set, is told of each shell command that has ended. exitCode is nil after a signal or a timeout.
	OnCommand func(command string, exitCode *int32, took time.Duration)
	// OnAccess, if set, is told of each change that plain file I/O has made outside /tmp, and of each access that it was refused.
	// An error stops the program as a fault of gg's.
	OnAccess func(access system.Access, refusal *apierror.Error) error
}

// Sandbox is one agent's means to run programs, and what lasts between them: views, /tmp and the compile workspace.
// It runs one program at a time.
type Sandbox struct {
	options Options
	lasting *Lasting
	// realTemp is temp, free of links.
	temp, realTemp string
	outputDir      string
	compile        language.Workspace
	coolDown       func() error
	// opened is the workspace as New found it.
	opened os.FileInfo
	// seals are by module key.
	seals map[string]seal
	// moduleTime is the preparation of modules that no outcome has counted yet.
	moduleTime time.Duration
	// asking is how long the call at hand has waited for a person to allow a host or a path.
	asking time.Duration
	// receivers holds, by type, the values whose methods the operations are.
	receivers map[reflect.Type]reflect.Value

	files   *files.Files
	views   *views.Views
	docs    *docs.Docs
	session *session.Session
	shell   *shell.Shell
	// commandsDir is where confined commands have the workspace, if there can be any, and aliased says that they also have it where programs do.
	commandsDir string
	aliased     bool
}

// New opens the workspace. The caller must Close the sandbox.
func New(options Options) (*Sandbox, error) {
	options.Limits = options.Limits.Or(config.DefaultProgramLimits)
	// The name is not guessable, so it is safe to make the folder only when there is output to save.
	outputDir := cmp.Or(options.OutputDir, filepath.Join(os.TempDir(), "gg-output-"+rand.Text()))
	options.Confinement.Protected = slices.Concat(options.Confinement.Protected, ownFolders(options.Workspace))
	lasting := cmp.Or(options.Lasting, &Lasting{})
	err := lasting.open(options.Workspace, files.Options{
		OutputDir: outputDir, ReadOnly: options.ReadOnly, Unconfined: options.Confinement.Unconfined, LineCap: options.ReadCap,
		Protected: options.Confinement.Protected, TempDir: options.TempDir,
	})
	if err != nil {
		return nil, err
	}
	workspace := lasting.files
	temp, err := makeTemp(options.TempDir)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("making the guest's /tmp: %w", err), lasting.Close())
	}
	s := &Sandbox{
		lasting: lasting, opened: lasting.opened, seals: map[string]seal{},
		options: options, temp: temp, realTemp: launch.Resolve(temp), outputDir: outputDir, receivers: map[reflect.Type]reflect.Value{},
		files: workspace, views: views.New(workspace, views.Options{LineCap: options.LineCap}), session: &session.Session{},
	}
	index := func() *docs.Index { return docs.NewIndex(options.Language.Catalogue(), options.Grants.Allows) }
	s.docs = docs.New(index, s.views, *cmp.Or(options.DocViewTypes, &docs.DefaultViewTypes))
	commands := shell.Options{
		Dir: workspace.Dir(), TempDir: temp, Offload: options.Offload, OutputDir: outputDir, OnCommand: options.OnCommand,
		Confinement: options.Confinement, Origin: options.Origin, OnLoss: workspace.NoteLoss, AskHost: s.askHost(), AskPath: s.askPath(),
	}
	s.shell = lasting.attach(commands)
	if options.Grants.Has(operation.Shell) && !options.Confinement.Unconfined {
		s.commandsDir, s.aliased = commands.Place()
	}
	s.Bind(s.files, s.views, s.docs, s.session, s.shell)
	s.compile.Unconfined = options.Confinement.Unconfined
	s.coolDown = func() error { return nil }
	return s, nil
}

// ownFolders are those of gg's that lie in the workspace, as in a project's .venv or node_modules.
func ownFolders(workspace string) (inside []string) {
	workspace, _ = filepath.Abs(workspace)
	prefix := strings.TrimSuffix(launch.Resolve(workspace), "/") + "/"
	for _, folder := range installed.Folders() {
		if strings.HasPrefix(folder, prefix) {
			inside = append(inside, folder+"/")
		}
	}
	return inside
}

func makeTemp(dir string) (string, error) {
	if dir == "" {
		return os.MkdirTemp("", "gg-tmp-")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return filepath.Abs(dir)
}

// Bind supplies the receivers of the operations that lie outside files, shell, docs, views and session.
func (s *Sandbox) Bind(receivers ...any) {
	for _, receiver := range receivers {
		s.receivers[reflect.TypeOf(receiver)] = reflect.ValueOf(receiver)
	}
}

// Close removes all that the sandbox made outside the workspace.
func (s *Sandbox) Close() error {
	var err error
	if s.options.Lasting == nil {
		err = s.lasting.Close()
	}
	err = errors.Join(err, s.compile.Close(), s.coolDown())
	if s.options.OutputDir == "" {
		err = errors.Join(err, os.RemoveAll(s.outputDir))
	}
	if s.options.TempDir == "" {
		err = errors.Join(err, os.RemoveAll(s.temp))
	}
	return err
}

// Views returns the agent's open views. The caller decides where a turn ends.
func (s *Sandbox) Views() *views.Views { return s.views }

// Files returns the workspace.
func (s *Sandbox) Files() *files.Files { return s.files }

// Language returns the arm that programs are written in.
func (s *Sandbox) Language() *language.Registered { return s.options.Language }

// Docs returns the agent's documentation.
func (s *Sandbox) Docs() *docs.Docs { return s.docs }

// Run prepares one program and runs it in a fresh guest. If ctx ends first, the error is ctx's.
func (s *Sandbox) Run(ctx context.Context, source string) (*Outcome, error) {
	return s.RunJob(ctx, Job{Source: source})
}

func (s *Sandbox) run(ctx context.Context, program language.Program, prepare func(*Outcome) (language.Prepared, error)) (outcome *Outcome, err error) {
	outcome = &Outcome{}
	defer s.contain(&err)
	defer func() { outcome.CompileTime, s.moduleTime = outcome.CompileTime+s.moduleTime, 0 }()
	prepared, err := prepare(outcome)
	if err != nil || outcome.Failure != nil {
		return outcome, err
	}

	start := time.Now()
	component, release, err := machineCode(s.options.Language, prepared)
	if err != nil {
		return outcome, err
	}
	defer release()
	outcome.EngineTime = time.Since(start)

	if err := errors.Join(s.checkWorkspace(), s.restoreTemp()); err != nil {
		return outcome, err
	}
	err = s.execute(ctx, program, component, prepared, outcome)
	if err == nil && outcome.Failure != nil {
		err = s.checkWorkspace()
	}
	// A failure cancels an ending that came before it.
	if ending := s.session.Take(); err == nil && outcome.Failure == nil {
		outcome.Ending = ending
	}
	return outcome, err
}
