// Package parallel spreads independent jobs over the processor's cores.
package parallel

import (
	"iter"
	"runtime"
)

// Map does a job for each of some inputs on all cores, and yields the results in order. It works
// only a little ahead of what has been taken.
func Map[In, Out any](inputs []In, job func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		var pending []chan Out
		for next := 0; next < len(inputs) || len(pending) > 0; pending = pending[1:] {
			for ; next < len(inputs) && len(pending) < 2*runtime.GOMAXPROCS(0); next++ {
				input, done := inputs[next], make(chan Out, 1)
				pending = append(pending, done)
				go func() { done <- job(input) }()
			}
			if !yield(<-pending[0]) {
				return
			}
		}
	}
}
