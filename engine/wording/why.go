package wording

import (
	"fmt"
	"strings"

	"bttui/engine"
	"bttui/engine/debug/why"
)

// Links makes one text of an explanation.
func Links(tree *engine.Tree, links []why.Link) string {
	sentences := make([]string, len(links))
	for i, link := range links {
		sentences[i] = Link(tree, link)
	}
	return strings.Join(sentences, " ")
}

// Link gives one step of an explanation, with its full stop.
func Link(tree *engine.Tree, link why.Link) string {
	return strings.TrimSuffix(claim(tree, link.Claim), ".") + "."
}

func claim(tree *engine.Tree, made why.Claim) string {
	called := tree.Called
	switch c := made.(type) {
	case why.NothingTicked:
		return "Nothing has been ticked yet"
	case why.Raised:
		return fmt.Sprintf("%s raised an error: %s", c.Err.Node.Label(), c.Err.Err)
	case why.Happened:
		return when(c.When) + Event(tree, &c.Event)
	case why.Noted:
		if c.Cause.Reason == engine.MetQuirk {
			return when(c.When) + knownBug(tree, c.Cause.By, c.Cause.Quirk())
		}
		return when(c.When) + tree.Explain(c.Cause)
	case why.HaltedAlongWith:
		return fmt.Sprintf("%s%s was halted along with %s", when(c.When), called(c.Node), called(c.Top))
	case why.HaltedForThat:
		return fmt.Sprintf("%s%s halted %s for that reason", when(c.When), called(c.By), called(c.Node))
	case why.Missed:
		if c.Short == 0 {
			return fmt.Sprintf("%s was ready at %s, but no tick came between then and the halt", called(c.Node), c.Ready)
		}
		return fmt.Sprintf("%s missed by %s: it would have been ready at %s", called(c.Node), engine.Span(c.Short), c.Ready)
	case why.AwaitsTick:
		return called(c.Node) + " is still RUNNING: it can answer only when it is next ticked"
	case why.WokeTree:
		return fmt.Sprintf("%s woke the tree %s at %s. A wake-up makes the host tick again at once, "+
			"so no time passes between its runs of a child that finishes at once", called(c.Node), times(c.Times), c.At)
	case why.FinishesAtOnce:
		return fmt.Sprintf("%s is a stand-in that finishes at once each time, which keeps %s going. Mock it to take time, or to end the loop", called(c.Node), called(c.Loop))
	case why.WhileReadOnce:
		return called(c.Node) + " never returned RUNNING, so its _while was read only once: that is a guard, and no loop"
	case why.ComparedAsText:
		return fmt.Sprintf("%s and %s are both text, so they are compared as text, letter by letter, and not as numbers", c.Left, c.Right)
	case why.Restarted:
		return fmt.Sprintf("This run of %s began in tick %d, after a halt had ended the one before", called(c.Node), c.Tick)
	case why.TurnedTo:
		return turnedTo(tree, c)
	case why.StartsWithTree:
		return called(c.Node) + " starts because the tree does: it waits for no other node's result"
	case why.MidTick:
		return fmt.Sprintf("%s is in the middle of its tick, which has got to %s", called(c.Node), called(c.Reached))
	case why.CutOffByError:
		return notTicked(tree, c.Node, c.Tick) + ", which ended in an error before it got there"
	case why.NotReachedYet:
		return fmt.Sprintf("%s so far: %s is still in its tick", notTicked(tree, c.Node, c.Tick), called(c.Above))
	case why.LeftOut:
		if c.Branch == c.Node {
			return fmt.Sprintf("%s: its parent %s did not tick it", notTicked(tree, c.Node, c.Tick), called(c.Above))
		}
		return fmt.Sprintf("%s: it is below %s, which %s did not tick", notTicked(tree, c.Node, c.Tick), called(c.Branch), called(c.Above))
	case why.AlreadyFinished:
		return fmt.Sprintf("%s has already returned %s, and %s does not tick a finished child again", called(c.Node), c.Status, called(c.Parent))
	case why.HaltedSince:
		return called(c.Node) + " returned RUNNING then, and has since been halted"
	case why.NeverTicked:
		return called(c.Node) + " has never been ticked"
	case why.LeftBehind:
		return fmt.Sprintf("That was in tick %d, and the run did not come back to %s", c.Tick, called(c.Branch))
	case why.Unset:
		return c.Key + " is not set"
	case why.NotRemapped:
		text := fmt.Sprintf("%s is not set inside %s, although its caller has it (%s): it was not remapped", c.Key, called(c.Call), c.CallersValue)
		if c.Mend != "" {
			text += ". Add " + c.Mend + " to the SubTree"
		}
		return text
	case why.Holds:
		return holds(tree, c)
	case why.StaleGuard:
		return staleGuard(tree, c)
	}
	panic(unworded(made))
}

func turnedTo(tree *engine.Tree, c why.TurnedTo) string {
	starts, branch := tree.Called(c.Node), tree.Called(c.Branch)
	if c.IsFurtherUp {
		starts = branch
	}
	if c.IsFurtherUp || c.Branch == c.Node {
		branch = "it"
	}
	text := fmt.Sprintf("%s starts because %s", starts, tree.Called(c.Parent))
	switch c.After {
	case 0:
		return fmt.Sprintf("%s, which was already running, now ticks %s", text, branch)
	case c.Branch:
		return fmt.Sprintf("%s ticks %s again, after a %s", text, branch, c.Result)
	}
	return fmt.Sprintf("%s goes on to %s after the %s of %s", text, branch, c.Result, tree.Called(c.After))
}

func when(w why.When) string {
	switch {
	case w.After:
		return fmt.Sprintf("After tick %d, ", w.Tick)
	case w.Earlier:
		return fmt.Sprintf("In tick %d, ", w.Tick)
	}
	return ""
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprint(n, " times")
}

func notTicked(tree *engine.Tree, node engine.NodeID, tick uint32) string {
	return fmt.Sprintf("%s was not ticked in tick %d", tree.Called(node), tick)
}

func holds(tree *engine.Tree, c why.Holds) string {
	text := fmt.Sprintf("%s is %s", c.Key, c.Value)
	if c.Code != "" {
		text += " (" + c.Code + ")"
	}
	switch c.Source {
	case why.FromUser:
		return text + ", as it was set"
	case why.FromAssumption:
		return text + ", which is bttui's assumption"
	case why.FromConstant:
		return text + ", a constant on the SubTree " + tree.Called(c.By)
	case why.FromTextConstant:
		return fmt.Sprintf("%s: text, not a boolean, because a constant on the SubTree %s arrives as text unless it is a number. "+
			"Pass 1 or 0, or compare it with == true", text, tree.Called(c.By))
	default:
		return fmt.Sprintf("%s, written by %s in tick %d", text, tree.Called(c.By), c.Tick)
	}
}

func staleGuard(tree *engine.Tree, c why.StaleGuard) string {
	advice := "Only _while is read on every tick"
	if c.InPort {
		advice = "A ReactiveSequence with a ScriptCondition reads it on every tick"
	}
	label := tree.Spec(c.Node).Label()
	return fmt.Sprintf(`The %s="%s" of %s is %t now, but it is read only on entry, not while %s runs. %s`, c.Name, c.Script, label, !c.InPort, label, advice)
}
