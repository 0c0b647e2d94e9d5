package shell

import "testing"

// BoundCaches sets how much of all caches is kept, until the test ends.
func BoundCaches(t *testing.T, bytes int64) {
	usual := maxCacheBytes
	t.Cleanup(func() { maxCacheBytes = usual })
	maxCacheBytes = bytes
}
