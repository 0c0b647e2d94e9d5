package language

import (
	"fmt"
	"sync"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/language/catalogue"
)

// Parts are the files of an arm that the registry embeds.
type Parts struct {
	// CatalogueJSON is the catalogue as the build wrote it.
	CatalogueJSON string
	// Segment is the arm's paragraphs of the system prompt: the shape of a whole program.
	Segment string
	// Programs is the template of the programs that gg writes in this language.
	Programs string
}

// Registered is an arm together with the parts that the build made for it.
type Registered struct {
	Descriptor
	Arm Arm
	Parts
	// OwnPrograms holds, by source, the Prepared of each program that gg wrote.
	OwnPrograms sync.Map

	parse     sync.Once
	catalogue *catalogue.Catalogue
}

// Register joins an arm to its parts.
func Register(arm Arm, parts Parts) *Registered {
	return &Registered{Descriptor: arm.Descriptor(), Arm: arm, Parts: parts}
}

// Missing says what to install before the arm's programs can run, or is nil.
func (r *Registered) Missing() error {
	if extra := installed.Missing(r.ID); extra != "" {
		return fmt.Errorf("%s is not installed: it comes with %s", r.Name, extra)
	}
	return nil
}

// Catalogue parses the catalogue on first need. The build has validated it, so it panics only if an arm's id is not its folder's name.
func (r *Registered) Catalogue() *catalogue.Catalogue {
	r.parse.Do(func() {
		var err error
		if r.catalogue, err = catalogue.Parse(r.ID, []byte(r.CatalogueJSON)); err != nil {
			panic(fmt.Sprintf("the arm %s is registered with the wrong catalogue: %v", r.ID, err))
		}
	})
	return r.catalogue
}

// Spell returns an operation's name as a program in this language writes it.
func (r *Registered) Spell(operation string) string {
	if binding := r.Catalogue().Binding(operation); binding != nil {
		return binding.FQN
	}
	return operation
}
