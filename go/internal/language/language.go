// Package language is the seam between gg and an arm: what an arm implements, and the context it prepares programs in.
// docs/internals/adding-a-language.md walks through it.
package language

// Arm is one language. Its package exports `func New() language.Arm`, which must be cheap: it runs at every start.
// Optional abilities are the optional interfaces in this package.
type Arm interface {
	Descriptor() Descriptor

	// Prepare checks or compiles a program, byte for byte as written. Many agents call it at once, and its result
	// depends on the program alone. It starts processes and makes files only through the context.
	// A rejection is an *Error; any other error is a fault of gg's own.
	Prepare(*Context, Program) (Prepared, error)

	// PrepareModule builds a code module once, against the SDK and the library set alone, and reads its exports.
	// What it keeps on disk goes in the context's folder for the key. A rejection is an *Error at the author's own line.
	PrepareModule(*Context, Module) (*BuiltModule, error)
}

// Descriptor is the plain facts about an arm.
type Descriptor struct {
	// ID is the value of --language, and the name of the arm's folders.
	ID string
	// Name is what a person reads.
	Name string
	// Checker is what judges a program before it runs, as the language's users spell it. Empty if nothing does.
	Checker string
	// Separator joins a module's path to a member's name.
	Separator string
	// ProgramFile is the name that a program goes by in diagnostics.
	ProgramFile string
	// Extensions are those of program files, with their dots, best first.
	Extensions []string
	// Print is what a program prints with, as the notice for a program that shows nothing names it.
	Print string
	// Overlap tells a model how calls of a slow function `f` overlap, as the end of a sentence.
	Overlap string
	// FileIO says that the language's own library can read and write files, which the prompt then promises.
	FileIO bool
	// Lexicon is what healing needs to tell this language from the prose around it.
	Lexicon Lexicon
	// Modules is how code modules are named and reached.
	Modules ModuleStyle
	// Guest evaluates prepared source. It is nil for an arm that compiles each program to a component.
	Guest *Guest
	// Baseline has the engine's baseline compiler turn this arm's components into machine code, which takes a fraction
	// of the time. They may then not use WebAssembly exceptions.
	Baseline bool
	// Optimises says that its Prepare heeds Context.Optimise.
	Optimises bool
}

// Guest is a prebuilt component that holds a language's runtime.
type Guest struct {
	// Path is the runfiles path, from the repository's root, of a precompiled_component target's output.
	Path string
	// Ahead has the next instance made between turns, for a guest that is slow to instantiate and calls no import meanwhile.
	Ahead bool
	// SharedWith is the id of the arm that owns the guest, if this arm only borrows it.
	SharedWith string
}

// Program is one reply.
type Program struct {
	Source string
	// Modules are those that the agent has loaded. Each was built in the workspace that the program is prepared in.
	// One that the program does not import must cost it nothing, and none of its code may run.
	Modules []*BuiltModule
}

// Prepared is a program ready to run: Source for the arm's guest, or a Component, never both.
type Prepared struct {
	Source    string
	Component []byte
	// Modules go to the arm's guest beside Source.
	Modules []GuestModule
	// Guest, if set, evaluates Source in place of the descriptor's: one with a large library that few programs need, say.
	Guest *Guest

	// Explain, if set, rewrites a fault of this program in the language's own words and at the author's own line.
	Explain func(*Fault)
}

// WarmUp is an arm with work that can be done before the first program. It may be called more than once.
type WarmUp interface {
	WarmUp(*Context) error
}

// ImportReader is an arm with a library set, which can tell which imports its checker could not resolve.
type ImportReader interface {
	// UnresolvedImports returns the names, as the catalogue's library set spells them, that diagnostics complain of.
	UnresolvedImports(diagnostics string) []string
}
