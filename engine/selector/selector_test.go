package selector_test

import (
	"testing"

	"bttui/engine/debug/debugtest"
)

func TestSelectors(t *testing.T) {
	r := debugtest.Open(t, "<Sequence name=\"Move\">\n<Move goal=\"home\"/>\n<Fallback name=\"try it\"><Move goal=\"dock\"/></Fallback></Sequence>")
	r.Do("mock Move failure; mock Move[goal=home] success; tick; expect tree.xml:2 success; expect \"try it/Move\" failure; expect Move::4 failure")
	r.Refuses("halt Move", "matches 3 nodes; use the uid of one: 1 (Sequence, tree.xml:1), 2 (Move, tree.xml:2) and 4 (Move, tree.xml:3)")
	r.Refuses("halt Mvoe", `did you mean "Move"?`).Refuses("halt 9", "from 1 to 4").Refuses("mock root success", "only a leaf")
	r.Refuses("mock 2 success with goal=1", "no port goal with a {key}").Refuses("mock Fallback like Timout", `did you mean "Timeout"?`)
	r.Has("the selector", r.Session.Finder().Name(4), "Move[goal=dock]")
}
