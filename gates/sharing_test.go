package gates_test

import (
	"cmp"
	"crypto/sha256"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/registry"
)

// sharing compares the arm's guest with those of the others, by content.
func sharing(t *testing.T, arm *language.Registered, all []*language.Registered) error {
	if arm.Guest == nil {
		return nil
	}
	digest := func(arm *language.Registered) [sha256.Size]byte {
		guest, err := os.ReadFile(filepath.Join("..", arm.Guest.Path))
		require.NoError(t, err)
		return sha256.Sum256(guest)
	}
	owner := func(arm *language.Registered) string { return cmp.Or(arm.Guest.SharedWith, arm.ID) }

	var problems gates.Problems
	own, owned := digest(arm), arm.Guest.SharedWith == ""
	for _, other := range all {
		if other.ID == arm.ID || other.Guest == nil {
			continue
		}
		owned = owned || other.ID == arm.Guest.SharedWith && other.Guest.SharedWith == ""
		switch declared, same := owner(arm) == owner(other), own == digest(other); {
		case same && !declared:
			problems.Addf("%s and %s have one guest, and neither declares it", arm.ID, other.ID)
		case declared && !same:
			problems.Addf("%s and %s are declared to share a guest, but theirs differ", arm.ID, other.ID)
		}
	}
	if !owned {
		problems.Addf("%s borrows from %s, which owns no guest", arm.ID, arm.Guest.SharedWith)
	}
	return problems.Err()
}

func TestGuestsAreSharedOnlyAsDeclared(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, sharing(t, arm, registry.All())) })
}

func TestTheGateCatchesAWrongDeclaration(t *testing.T) {
	arm := func(id, guest, sharedWith string) *language.Registered {
		return gates.WithDescriptor(registry.All()[0], func(d *language.Descriptor) {
			d.ID, d.Guest = id, &language.Guest{Path: "gates/testdata/" + guest, SharedWith: sharedWith}
		})
	}
	all := []*language.Registered{arm("owner", "guest.txt", ""), arm("borrower", "guest.txt", "owner")}
	assert.NoError(t, sharing(t, arm("new", "guest_copy.txt", "owner"), all))
	assert.NoError(t, sharing(t, arm("new", "other_guest.txt", ""), all))
	assert.ErrorContains(t, sharing(t, arm("new", "guest_copy.txt", ""), all), "neither declares it")
	assert.ErrorContains(t, sharing(t, arm("new", "other_guest.txt", "owner"), all), "theirs differ")
	assert.ErrorContains(t, sharing(t, arm("new", "guest.txt", "borrower"), all), "owns no guest")
}
