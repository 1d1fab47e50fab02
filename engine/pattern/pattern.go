// Package pattern declares regular expressions that cost nothing until they are used. Compiling all of the program's
// as it starts would take longer than reading a tree of a thousand nodes.
package pattern

import (
	"regexp"
	"sync"
)

// Lazy returns a function that compiles an expression on its first call, and panics then if it is faulty.
func Lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
