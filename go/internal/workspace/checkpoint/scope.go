package checkpoint

// Scope is how much of the workspace the run may be changing. Each takes in those before it.
type Scope int

// The scopes.
const (
	nothing Scope = iota
	// Repositories is each .git, with all that is in it.
	Repositories
	Everything
)

// holds counts those of each scope.
type holds [Everything + 1]int

func (h holds) widest() Scope {
	scope := Everything
	for scope > nothing && h[scope] == 0 {
		scope--
	}
	return scope
}

// split parts the changes that lie in the scope from the others.
func (s Scope) split(changes []change) (inside, outside []change) {
	if s == Everything {
		return changes, nil
	}
	for _, c := range changes {
		if s == Repositories && repositoryOf(c.Path) != "" {
			inside = append(inside, c)
		} else {
			outside = append(outside, c)
		}
	}
	return inside, outside
}
