package statesets

// memo holds what has been worked out for a few keys. Each state has some of its own, so it is a list and not a map.
type memo[K comparable, V any] []known[K, V]

// known is a key with its value.
type known[K comparable, V any] struct {
	key   K
	value V
}

func (m memo[K, V]) lookUp(key K) (value V, found bool) {
	for i := range m {
		if m[i].key == key {
			return m[i].value, true
		}
	}
	return value, false
}

// keep is for a key that it does not have yet.
func (m *memo[K, V]) keep(key K, value V) { *m = append(*m, known[K, V]{key: key, value: value}) }
