package goals

import (
	"cmp"
	"slices"

	"github.com/beevik/etree"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/robot/topic"
)

// newLanes returns the layout for a stream whose tree is not known. It has a leaf for each label.
func newLanes(stream *topic.Stream, logsResets bool) (*layout, error) {
	order := make([]int, len(stream.Labels))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(stream.Labels[a].UID, stream.Labels[b].UID) })

	document := etree.NewDocument()
	document.WriteSettings.CanonicalAttrVal = true
	file := document.CreateElement("root")
	file.CreateAttr("BTCPP_format", "4")
	main := file.CreateElement("BehaviorTree")
	main.CreateAttr("ID", "Unknown tree")
	top := main.CreateElement("Lanes")
	top.CreateAttr("name", "goal")
	uids := []uint16{0}
	nodesOf := make([][]engine.NodeID, len(order))
	for lane, index := range order {
		label := stream.Labels[index]
		top.CreateElement("Node").CreateAttr("name", label.Name)
		uids = append(uids, cmp.Or(label.UID, uint16(lane+1)))
		nodesOf[index] = []engine.NodeID{engine.NodeID(len(uids))}
	}
	xml, _ := document.WriteToString() // Writing to a string cannot fail.
	built, err := robot.BuildTree(xml)
	if err != nil {
		return nil, err
	}
	tree, err := robot.NewTree(built, uids, robot.TreeOrigin{Place: robot.Nowhere})
	if err != nil {
		return nil, err
	}
	l := newLayout(tree)
	l.nodesOf = nodesOf
	if !hasUIDs(stream) {
		l.isRoot[nodesOf[longestRunning(stream, logsResets)][0]] = true
	}
	for index, label := range stream.Labels {
		if label.UID == uint16(engine.Root) {
			l.isRoot[nodesOf[index][0]] = true
		}
	}
	return l, nil
}

func hasUIDs(stream *topic.Stream) bool { return stream.Labels[0].UID != 0 }

// longestRunning returns the label that is likeliest to be the root's: the one that is RUNNING for longest. Of two that
// are level, it is the one that ends later.
func longestRunning(stream *topic.Stream, logsResets bool) int {
	type tally struct {
		total, since int64
		running      bool
		endsAt       int // the index of its last result, or past the end if it is left running
	}
	changes := stream.Changes
	tallies := make([]tally, len(stream.Labels))
	for i := range tallies {
		tallies[i].since = changes[0].Stamp
	}
	for i, change := range changes {
		t := &tallies[change.Label]
		switch {
		case change.To == engine.Running:
			if !t.running || !logsResets {
				t.since = change.Stamp
			}
			t.running = true
		case t.running || change.From == engine.Running:
			t.total += change.Stamp - t.since
			t.since = change.Stamp
			t.running = false
			t.endsAt = i
		}
	}
	var longest int64
	for i := range tallies {
		t := &tallies[i]
		if t.running && (logsResets || t.total == 0) {
			t.total += changes[len(changes)-1].Stamp - t.since
			t.endsAt = len(changes)
		}
		longest = max(longest, t.total)
	}
	// A root may become RUNNING only at the end of its first tick.
	const tick = 10_000
	root := -1
	for i, t := range tallies {
		if t.total >= longest-longest/1000-tick && (root < 0 || t.endsAt > tallies[root].endsAt) {
			root = i
		}
	}
	return max(root, 0)
}
