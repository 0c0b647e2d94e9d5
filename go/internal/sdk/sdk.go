// Package sdk binds each operation to the method that carries it out. The packages below it are the host's side of the SDK's modules.
package sdk

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/delegation"
	"example.com/gg/internal/sdk/docs"
	"example.com/gg/internal/sdk/memories"
	"example.com/gg/internal/sdk/programs"
	"example.com/gg/internal/sdk/session"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/sdk/skills"
	"example.com/gg/internal/sdk/tasks"
	"example.com/gg/internal/sdk/views"
	"example.com/gg/internal/sdk/window"
	"example.com/gg/internal/workspace/files"
)

// owners are the types whose methods carry out each module's operations. A method has its operation's key as its name,
// as in `func (*T) ReadFile(context.Context, args...) ([result,] error)`. The first type that has the name owns it.
var owners = map[string][]any{
	"files":      {(*files.Files)(nil)},
	"shell":      {(*shell.Shell)(nil)},
	"board":      {(*board.Operations)(nil)},
	"tasks":      {(*tasks.Tasks)(nil)},
	"memories":   {(*memories.Memories)(nil)},
	"docs":       {(*docs.Docs)(nil)},
	"views":      {(*views.Views)(nil), (*docs.Docs)(nil)},
	"context":    {(*window.Context)(nil)},
	"delegation": {(*delegation.Delegation)(nil)},
	"skills":     {(*skills.Skills)(nil)},
	"programs":   {(*programs.Library)(nil)},
	"session":    {(*session.Session)(nil)},
	"tools":      {operation.ToolFunc(nil)},
}

var methods = sync.OnceValue(func() map[string]Method {
	all := map[string]Method{}
	for _, row := range operation.Imports() {
		var name string
		for word := range strings.SplitSeq(row.Key(), "_") {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
		for _, owner := range owners[row.Module()] {
			if method, found := reflect.TypeOf(owner).MethodByName(name); found {
				all[row.ID] = Method{method.Func}
				break
			}
		}
	}
	return all
})

// Method carries out an operation. The membrane calls it on the agent's own receiver.
type Method struct{ reflect.Value }

// MethodOf returns a row's method.
func MethodOf(row operation.Row) Method { return methods()[row.ID] }

// Receiver is the type whose method this is.
func (m Method) Receiver() reflect.Type { return m.Type().In(0) }

// Params are the types of the arguments that a program passes.
func (m Method) Params() []reflect.Type { return slices.Collect(m.Type().Ins())[2:] }

// Result is the type of the value that a program gets back, or nil.
func (m Method) Result() reflect.Type {
	if m.Type().NumOut() == 2 {
		return m.Type().Out(0)
	}
	return nil
}
