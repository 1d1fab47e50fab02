package replay

import (
	"reflect"
	"slices"

	"bttui/engine/scenario"
	"bttui/engine/script"
)

// setting names what an input gives a new value to, such as the mock of some nodes or one key.
type setting struct {
	verb      reflect.Type
	node, key string
}

// settingOf reports false for an input that does anything but overwrite a setting with a constant.
func settingOf(in *Input) (setting, bool) {
	target := setting{verb: reflect.TypeOf(in.Command), node: in.Node.Text}
	usesKeys := func(value *script.Program) bool { return len(value.Names) > 0 }
	switch command := in.Command.(type) {
	case scenario.Mock, scenario.Force, scenario.Period, scenario.Loop:
		return target, true
	case scenario.Set:
		target.key = command.Key
		return target, !usesKeys(command.Value)
	case scenario.Vary:
		target.key = command.Key
		return target, !slices.ContainsFunc(command.Values, usesKeys)
	}
	return target, false
}

// withoutOverridden returns some inputs of the journal, given by index, that are to be played before the first tick. It
// leaves out those that a later one overwrites before anything can look. So a scenario that restarts with one value
// after another does not play all its earlier values each time.
//
// The first input for each setting stays, since a key keeps the type of its first value.
func (h *History) withoutOverridden(indexes []int) (inputs []Input) {
	type occurrence struct {
		index   int
		isFirst bool
	}
	latest := map[setting]occurrence{}
	overridden := map[int]bool{}
	for _, index := range indexes {
		in := &h.journal[index]
		target, isSetting := settingOf(in)
		if in.FromProject || in.Origin == FromSetUp || !isSetting || !h.HadEffect(index) {
			clear(latest)
			continue
		}
		earlier, isRepeat := latest[target]
		isRepeat = isRepeat && slices.Equal(h.journal[earlier.index].Nodes, in.Nodes)
		if isRepeat && !earlier.isFirst {
			overridden[earlier.index] = true
		}
		latest[target] = occurrence{index: index, isFirst: !isRepeat}
	}
	for _, index := range indexes {
		if !overridden[index] {
			inputs = append(inputs, h.journal[index])
		}
	}
	return inputs
}
