package recent

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheValueUnusedForLongestIsDropped(t *testing.T) {
	c := Cache[string, int]{Size: 2}
	c.Put("a", 1)
	c.Put("b", 2)
	c.Put("b", 3)
	c.Get("a")
	c.Put("c", 4)
	for key, want := range map[string]int{"a": 1, "b": 0, "c": 4} {
		value, found := c.Get(key)
		assert.Equal(t, want, value, key)
		assert.Equal(t, want != 0, found, key)
	}
}
