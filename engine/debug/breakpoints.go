package debug

import (
	"fmt"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/debug/breakpoint"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

func (s *Session) addBreakpoint(meter *task.Meter, in replay.Input) (Result, error) {
	// A key that nothing mentions is refused if it is close to one that something does.
	for _, key := range keysOf(s.Built().Tree, &in) {
		if hint := inspect.SuggestKey(s.Run().Machine(), key); hint != "" {
			return Result{}, fmt.Errorf("nothing uses the key %s%s", key.Name, hint)
		}
	}
	added := s.Breakpoints().Add(in, 0)
	s.Breakpoints().ArmToo(s.Run(), added)
	var result Result
	if wanted, _ := in.Command.(scenario.Break); wanted.Hit > 0 && s.Run().History().End().Tick > 0 {
		// Its earlier hits have to be counted.
		var err error
		result, err = s.replay(meter, s.Files(), s.Branch())
		if err != nil || meter.Cancelled() {
			return result, err
		}
	}
	result.Answer = s.reply(0, breakpoint.Added{Breakpoint: added}).Answer
	return result, nil
}

// keysOf returns the key of a `watch`, or those in the condition of a `break`.
func keysOf(tree *engine.Tree, in *replay.Input) (keys []blackboard.Key) {
	if watch, watches := in.Command.(scenario.Watch); watches {
		return []blackboard.Key{inspect.KeyIn(tree, in.NodeIn(tree), watch.Key)}
	}
	if condition := in.Command.(scenario.Break).If; condition != nil {
		for _, name := range condition.Names {
			keys = append(keys, blackboard.Key{Scope: tree.Spec(in.NodeIn(tree)).Scope, Name: name.Text})
		}
	}
	return keys
}

func (s *Session) deleteBreakpoint(number int) (Result, error) {
	count := s.Breakpoints().Delete(s.Run(), number)
	if count == 0 && number != 0 {
		return Result{}, fmt.Errorf("there is no breakpoint #%d", number)
	}
	return s.reply(0, breakpoint.Deleted{Count: count}), nil
}
