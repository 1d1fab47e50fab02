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
		mostAhead := 2 * runtime.GOMAXPROCS(0)
		waiting := inputs
		var started []<-chan Out
		for range inputs {
			for len(waiting) > 0 && len(started) < mostAhead {
				started = append(started, start(job, waiting[0]))
				waiting = waiting[1:]
			}
			if !yield(<-started[0]) {
				return
			}
			started = started[1:]
		}
	}
}

// start does a job on a goroutine of its own, which ends even if nobody takes the result.
func start[In, Out any](job func(In) Out, input In) <-chan Out {
	result := make(chan Out, 1)
	go func() { result <- job(input) }()
	return result
}
