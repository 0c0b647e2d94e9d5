package gates

import (
	"encoding/json"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
)

// Prepare is an arm's step of that name.
type Prepare func(*language.Context, language.Program) (language.Prepared, error)

// PrepareModule is an arm's step of that name.
type PrepareModule func(*language.Context, language.Module) (*language.BuiltModule, error)

// fixture is a language made to order.
type fixture struct {
	descriptor    language.Descriptor
	prepare       Prepare
	prepareModule PrepareModule
}

func (f fixture) Descriptor() language.Descriptor { return f.descriptor }

func (f fixture) Prepare(ctx *language.Context, program language.Program) (language.Prepared, error) {
	return f.prepare(ctx, program)
}

func (f fixture) PrepareModule(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
	return f.prepareModule(ctx, module)
}

// Wearing returns a language that is nothing but a catalogue, so that one can be checked before its arm is registered.
func Wearing(t *testing.T, catalogueJSON string) *language.Registered {
	var header struct{ Language string }
	require.NoError(t, json.Unmarshal([]byte(catalogueJSON), &header))
	_, err := catalogue.Parse(header.Language, []byte(catalogueJSON))
	require.NoError(t, err)
	return language.Register(fixture{
		descriptor: language.Descriptor{ID: header.Language, Name: header.Language},
		prepare: func(*language.Context, language.Program) (language.Prepared, error) {
			return language.Prepared{}, &language.Error{Band: language.Toolchain, Message: "a catalogue alone runs no program"}
		},
		prepareModule: func(*language.Context, language.Module) (*language.BuiltModule, error) {
			return nil, &language.Error{Band: language.Toolchain, Message: "a catalogue alone builds no module"}
		},
	}, language.Parts{CatalogueJSON: catalogueJSON})
}

// WithPrepare returns the arm with another step in place of its own, to watch it or to plant a fault.
func WithPrepare(arm *language.Registered, prepare Prepare) *language.Registered {
	return withSteps(arm, fixture{arm.Descriptor, prepare, func(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
		return arm.Arm.PrepareModule(ctx, module)
	}})
}

// WithPrepareModule is WithPrepare for the module step.
func WithPrepareModule(arm *language.Registered, prepare PrepareModule) *language.Registered {
	return withSteps(arm, fixture{arm.Descriptor, arm.Arm.Prepare, prepare})
}

// quotingFixture writes string literals as the arm that it stands in for does.
type quotingFixture struct {
	fixture
	quote func(string) string
}

func (f quotingFixture) Quote(text string) string { return f.quote(text) }

func withSteps(arm *language.Registered, steps fixture) *language.Registered {
	quoting := quotingFixture{steps, language.QuoteJSON}
	if quoter, ok := arm.Arm.(language.Quoter); ok {
		quoting.quote = quoter.Quote
	}
	var altered language.Arm = quoting
	if reader, ok := arm.Arm.(language.ImportReader); ok {
		altered = struct {
			quotingFixture
			language.ImportReader
		}{quoting, reader}
	}
	return language.Register(altered, arm.Parts)
}

// WithSource returns the arm, changing each program before it is prepared.
func WithSource(arm *language.Registered, change func(string) string) *language.Registered {
	return WithPrepare(arm, func(ctx *language.Context, program language.Program) (language.Prepared, error) {
		program.Source = change(program.Source)
		return arm.Arm.Prepare(ctx, program)
	})
}

// WithModuleSource returns the arm, changing each module before it is built.
func WithModuleSource(arm *language.Registered, change func(string) string) *language.Registered {
	return WithPrepareModule(arm, func(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
		module.Source = change(module.Source)
		return arm.Arm.PrepareModule(ctx, module)
	})
}

// WithBuildsByKey returns the arm, building only the first module that it is given under each key.
func WithBuildsByKey(arm *language.Registered) *language.Registered {
	var cache sync.Map
	return WithPrepareModule(arm, func(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
		build, _ := cache.LoadOrStore(module.Key, sync.OnceValues(func() (*language.BuiltModule, error) {
			return arm.Arm.PrepareModule(ctx, module)
		}))
		return build.(func() (*language.BuiltModule, error))()
	})
}

// WithFaults returns the arm, changing each run-time fault after it is explained.
func WithFaults(arm *language.Registered, change func(*language.Fault)) *language.Registered {
	return WithPrepare(arm, func(ctx *language.Context, program language.Program) (language.Prepared, error) {
		prepared, err := arm.Arm.Prepare(ctx, program)
		explain := prepared.Explain
		prepared.Explain = func(fault *language.Fault) {
			if explain != nil {
				explain(fault)
			}
			change(fault)
		}
		return prepared, err
	})
}

// WithDescriptor returns the arm with a changed copy of its descriptor.
func WithDescriptor(arm *language.Registered, change func(*language.Descriptor)) *language.Registered {
	altered := language.Register(arm.Arm, arm.Parts)
	altered.Descriptor = arm.Descriptor
	change(&altered.Descriptor)
	return altered
}

// WithCatalogue returns the arm with a changed copy of its catalogue.
func WithCatalogue(t *testing.T, arm *language.Registered, change func(*catalogue.Catalogue)) *language.Registered {
	changed, err := catalogue.Parse(arm.ID, []byte(arm.CatalogueJSON))
	require.NoError(t, err)
	change(changed)
	data, err := json.Marshal(changed)
	require.NoError(t, err)
	parts := arm.Parts
	parts.CatalogueJSON = string(data)
	return language.Register(arm.Arm, parts)
}
