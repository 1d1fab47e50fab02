package selector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/engine/scenario"
)

// reservedWords would be read as part of a command, and not as a node.
var reservedWords = []string{scenario.Wildcard, "that", "while"}

// mostNamesakes bounds the cost of trying whether a label will do.
const mostNamesakes = 50

// Name returns a selector that stands for only this node, and that goes on doing so when the tree is edited elsewhere.
// It says what the node is and, if that is not enough, what it lies in. A twin that only its place tells apart is
// numbered within the nearest node above that has a name of its own.
func (f *Finder) Name(id engine.NodeID) string {
	if id == engine.Root {
		return "root"
	}
	spec := f.tree.Spec(id)
	isFew := len(f.index()[spec.Label()]) <= mostNamesakes
	if isFew && f.standsFor(spec.Label(), id) {
		return spec.Label()
	}
	if path := cmp.Or(f.plainPath(id), f.numberedPath(id)); f.standsFor(path, id) {
		return path
	}
	return spec.Label() + "#" + strconv.Itoa(int(id))
}

func (f *Finder) standsFor(selector string, id engine.NodeID) bool {
	ids := f.Subjects(selector)
	_, isUID := f.uid(selector)
	return len(ids) == 1 && ids[0] == id && !isUID && !slices.Contains(reservedWords, selector)
}

// NameForMock is Name for a mock, which can use a label that a leaf shares with any branch.
func (f *Finder) NameForMock(id engine.NodeID) string {
	label := f.tree.Spec(id).Label()
	if ids := f.index()[label]; len(ids) <= mostNamesakes && f.IsGeneral(label) && !slices.Contains(reservedWords, label) {
		if slices.Equal(f.mockable(ids), []engine.NodeID{id}) {
			return label
		}
	}
	return f.Name(id)
}

// IsStable reports whether a selector goes by what nodes are and lie in, as against their uids or their lines.
func (f *Finder) IsStable(selector string) bool {
	if selector == "root" || f.IsGeneral(selector) {
		return true
	}
	_, isUID := f.uid(selector)
	_, hasUID := f.byLabelAndUID(selector)
	return !isUID && !hasUID && !strings.Contains(selector, ":")
}

// stepsFor returns the steps that match a node, the most readable first.
func stepsFor(spec *engine.Spec) (steps []string) {
	const longestValue = 40
	isWord := func(word string) bool {
		_, err := strconv.Atoi(word)
		return err != nil && word != "root" && !strings.ContainsAny(word, "/[]") && !slices.Contains(reservedWords, word)
	}
	fits := func(text string) bool { return !strings.ContainsAny(text, "[]\"'\n") && len(text) <= longestValue }
	if spec.Name != "" && isWord(spec.Name) {
		steps = append(steps, spec.Name)
	}
	if !isWord(spec.Type) {
		return steps
	}
	steps = append(steps, spec.Type)
	if spec.Name != "" && fits(spec.Name) {
		steps = append(steps, spec.Type+"[name="+spec.Name+"]")
	}
	for _, binding := range spec.Ports {
		if binding.Given && fits(binding.Text) {
			steps = append(steps, spec.Type+"["+binding.Port.Name+"="+binding.Text+"]")
		}
	}
	return steps
}

// isLandmark reports whether people would know a branch by its name: the file gives it one, or it calls a tree.
func isLandmark(spec *engine.Spec) bool {
	return spec.Name != "" || spec.Kind.Category == engine.SubTree
}

// plainPath returns a path with no numbers that matches only a node, or "" if there is none.
func (f *Finder) plainPath(id engine.NodeID) string {
	path, known := f.plainPaths[id]
	if !known {
		path = f.findPlainPath(f.tree.Spec(id))
		f.plainPaths[id] = path
	}
	return path
}

// findPlainPath prefers names to the values of ports, which are what people tune.
func (f *Finder) findPlainPath(spec *engine.Spec) string {
	var belowUnnamed string
	for _, step := range stepsFor(spec) {
		twins := f.byStep(step)
		if len(twins) == 1 {
			return step
		}
		landmark, unnamed := f.anchorsFor(spec, twins)
		if landmark != "" {
			return landmark + "/" + step
		}
		if belowUnnamed == "" && unnamed != "" {
			belowUnnamed = unnamed + "/" + step
		}
	}
	return belowUnnamed
}

// anchorsFor returns the shortest paths of a landmark, and of any other branch, that holds a node and none of its twins.
func (f *Finder) anchorsFor(spec *engine.Spec, twins []engine.NodeID) (landmark, unnamed string) {
	for above := spec.Parent; above > engine.Root && len(f.inside(above, twins)) == 1; above = f.tree.Spec(above).Parent {
		best := &unnamed
		if isLandmark(f.tree.Spec(above)) {
			best = &landmark
		}
		path := f.plainPath(above)
		if path != "" && (*best == "" || strings.Count(path, "/") < strings.Count(*best, "/")) {
			*best = path
		}
	}
	return landmark, unnamed
}

// numberedPath returns a path that ends in a step such as Grasp[2], or "" if no step matches the node.
func (f *Finder) numberedPath(id engine.NodeID) string {
	spec := f.tree.Spec(id)
	steps := stepsFor(spec)
	if len(steps) == 0 {
		return ""
	}
	step := steps[0]
	twins := f.byStep(step)
	for above := spec.Parent; above > engine.Root; above = f.tree.Spec(above).Parent {
		anchor := f.plainPath(above)
		if anchor == "" && isLandmark(f.tree.Spec(above)) {
			anchor = f.numberedPath(above)
		}
		if anchor != "" {
			step = anchor + "/" + step
			twins = f.inside(above, twins)
			break
		}
	}
	if len(twins) == 1 {
		return step
	}
	place, _ := slices.BinarySearch(twins, id)
	return step + "[" + strconv.Itoa(place+1) + "]"
}
