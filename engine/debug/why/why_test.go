package why_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/why"
	"bttui/engine/replay"
	"bttui/engine/wording"
)

func calling(call, body string) string {
	return `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M">` + call + `</BehaviorTree><BehaviorTree ID="S">` + body + `</BehaviorTree></root>`
}

// Each case is a confusion from the trackers of BehaviorTree.CPP and Nav2. Asked about any of the nodes
// that a puzzled user might select, the answer must hold every phrase.
func TestWhy(t *testing.T) {
	const choice = `<Switch2 variable="{mode}" case_1="a" case_2="b"><Dock/><Mow/><Idle/></Switch2>`
	for name, c := range map[string]struct {
		xml, scenario, nodes string
		phrases              []string
	}{
		"restarted without end": {`<ReactiveSequence><Check/><Move/></ReactiveSequence>`,
			"mock Check success after 1 tick; mock Move running; tick 5", "Move",
			[]string{"ReactiveSequence halted Move: Check returned RUNNING", "halted and restarted without end"}},
		"restarted without end, a tick later": {`<ReactiveSequence><Check/><Move/></ReactiveSequence>`,
			"mock Check success after 1 tick; mock Move running; tick 6", "Move",
			[]string{"began in tick 6", "In tick 5, ReactiveSequence halted Move: Check returned RUNNING", "without end"}},
		"halted while it waited": {`<Delay delay_msec="2000"><Move/></Delay>`, "tick; halt", "Move",
			[]string{"Delay returned RUNNING then, and has since been halted", "You halted Delay"}},
		"what decided a finished root": {`<Sequence><A/><Fallback><B/><Sequence><C/><D/></Sequence></Fallback></Sequence>`,
			"mock B failure; mock D success after 1s; play", "root", []string{"every child returned SUCCESS", "D succeeded: its mock was ready at 1.000 s"}},
		"before a very long loop": {debugtest.Format3(`<Sequence><Inverter><A/></Inverter><Repeat num_cycles="300000"><B/></Repeat></Sequence>`),
			"mock A failure; tick", "Inverter", []string{"A failed"}},
		"not checked again": {`<Sequence><BatteryOk/><Move/></Sequence>`, "mock Move running; tick 3", "BatteryOk",
			[]string{"BatteryOk was not ticked in tick 3", "Sequence resumed at Move, child 2", "In tick 1, BatteryOk succeeded"}},
		"not checked for ages": {`<Sequence><BatteryOk/><Move/></Sequence>`, "mock Move running; tick 100000", "BatteryOk",
			[]string{"Sequence resumed at Move", "In tick 1, BatteryOk succeeded"}},
		"never throttles": {`<ReactiveSequence><RateController hz="1"><Plan/></RateController><Move/></ReactiveSequence>`,
			"mock Move running; play 50ms", "RateController Plan", []string{"because ReactiveSequence reset it", "never throttles"}},
		"never expires": {`<ReactiveFallback><TimeExpired seconds="1"/><Move/></ReactiveFallback>`, "mock Move running; play 3s", "TimeExpired",
			[]string{"because ReactiveFallback reset it", "never succeeds"}},
		"_successIf on entry only": {`<Sequence _successIf="done"><Move/></Sequence>`, "set done false; mock Move running; tick; set done true; tick", "root Move",
			[]string{`The _successIf="done" of Sequence is true now, but it is read only on entry`}},
		"Precondition on entry only": {`<Precondition if="!stop"><Move/></Precondition>`, "set stop false; mock Move running; tick; set stop true; tick", "root Move",
			[]string{`The if="!stop" of Precondition is false now, but it is read only on entry`}},
		"attempts with no pause": {`<RetryUntilSuccessful num_attempts="5"><Open/></RetryUntilSuccessful>`, "mock Open failure; play", "root Open",
			[]string{"all 5 of its attempts", "woke the tree 4 times at 0.000 s", "no time passes"}},
		"never yields": {`<RetryUntilSuccessful num_attempts="-1"><Open/></RetryUntilSuccessful>`, "mock Open failure; play 0s", "root Open",
			[]string{"has no limit", "never lets the host sleep"}},
		"overlap": {`<ReactiveFallback><Sequence><Low/><Dock/></Sequence><Patrol/></ReactiveFallback>`,
			"mock Low failure, success; mock Dock running; mock Patrol running; tick 2", "Patrol Dock root",
			[]string{"ticks the new branch before it halts the old one", "overlap"}},
		"RoundRobin's old position": {`<RecoveryNode number_of_retries="6"><Drive/><RoundRobin wrap_around="true"><Clear/><Turn/><Reverse/></RoundRobin></RecoveryNode>`,
			"mock Drive failure after 1 tick; mock Turn running; tick 4", "RoundRobin Turn Clear", []string{"RoundRobin began at Turn, child 2, not at its first"}},
		"RoundRobin's old position, long ago": {`<RecoveryNode number_of_retries="6"><Drive/><RoundRobin wrap_around="true"><Clear/><Turn/><Reverse/></RoundRobin></RecoveryNode>`,
			"mock Drive failure after 1 tick; mock Turn running; tick 5000", "RoundRobin Turn", []string{"In tick 3, RoundRobin began at Turn"}},
		"SequenceWithMemory across a halt": {`<SequenceWithMemory><A/><B/></SequenceWithMemory>`, "mock B running; tick 2; halt; tick", "root A B",
			[]string{"began at B, child 2: it kept its place when it was last halted"}},
		"missed by a little": {debugtest.Limited, "mock Grasp success after 1040ms; play", "Timeout Grasp root",
			[]string{"its 1 s ran out at 1.000 s", "Grasp missed by 40 ms"}},
		"an old deadline": {debugtest.Format3(`<Timeout msec="1000"><Grasp/></Timeout>`), "mock Grasp success after 500ms; tick; advance 400ms; halt; advance 400ms; play", "root Grasp",
			[]string{"kept the deadline of a run that was halted", "counts from 0.000 s", "missed by 300 ms"}},
		"a boolean as text": {calling(`<SubTree ID="S" fast="true"/>`, `<Move _skipIf="fast"/>`), "tick", "Move root",
			[]string{"fast is 'true': text, not a boolean", "constant on the SubTree S"}},
		"not remapped": {calling(`<SubTree ID="S"/>`, `<Switch2 variable="{mode}" case_1="a" case_2="b"><A/><B/><Other/></Switch2>`), "set mode a; tick", "Switch2 A root",
			[]string{"mode is not set inside S, although its caller has it ('a'): it was not remapped"}},
		"max_failures": {`<ParallelAll max_failures="1"><A/><B/></ParallelAll>`, "mock A failure; tick", "root A",
			[]string{"on reaching its max_failures of 1, not only on exceeding it"}},
		"no recovery": {`<RecoveryNode><FollowPath error_code_id="{code}"/><Sequence><WouldAControllerRecoveryHelp error_code="{code}"/><Spin/></Sequence></RecoveryNode>`,
			"mock FollowPath failure after 1s with TF_ERROR; play", "root FollowPath Spin",
			[]string{"error code 102 is not one that a recovery helps with", "code is 102 (TF_ERROR), written by FollowPath"}},
		"no recovery, behind a Fallback": {`<RecoveryNode><FollowPath error_code_id="{code}"/><Sequence><Fallback><WouldAControllerRecoveryHelp error_code="{code}"/>
<WouldAPlannerRecoveryHelp error_code="{plan}"/></Fallback><Spin/></Sequence></RecoveryNode>`, "mock FollowPath failure after 1s with TF_ERROR; play", "root FollowPath Spin", []string{"102 (TF_ERROR)"}},
		"no case matched":         {choice, "set mode z; tick", "root Dock Idle", []string{"no case matches its variable", "mode is 'z'"}},
		"a case matched":          {choice, "set mode a; tick", "root Dock Idle", []string{"matches case_1", "mode is 'a'"}},
		"the variable is not set": {choice, "mock Idle running; tick 2", "root Dock Idle", []string{"its variable is not set", "mode is not set"}},
		"a value is not set": {debugtest.Format3(`<BlackboardCheckInt value_A="{n}" value_B="1"><Go/></BlackboardCheckInt>`), "tick", "root Go",
			[]string{"one of its two values is not set", "n is not set"}},
		"texts in order":                {`<ScriptCondition code="a &lt; b"/>`, "set a '9'; set b '10'; tick", "root", []string{"'9' and '10' are both text"}},
		"texts of one number":           {`<Go _skipIf="a == '1.0'"/>`, "set a '1'; tick", "root", []string{"'1' and '1.0' are both text"}},
		"a Script as a condition":       {`<Script code="armed == true"/>`, "set armed false; tick", "root", []string{"always succeeds", "ScriptCondition"}},
		"a sequence that never ran":     {`<ReactiveSequence><IsOk/><Move/></ReactiveSequence>`, "tick", "root IsOk Move", []string{"None was RUNNING, so IsOk was ticked only once"}},
		"a fallback that never ran":     {`<ReactiveFallback><IsThere/><Move/></ReactiveFallback>`, "mock IsThere failure; tick", "root IsThere Move", []string{"ticked only once"}},
		"WhileDoElse is no loop":        {`<WhileDoElse><IsOk/><Move/></WhileDoElse>`, "tick", "root IsOk Move", []string{"its condition was read only once"}},
		"_while is no loop":             {`<Move _while="going"/>`, "set going true; tick", "root", []string{"its _while was read only once"}},
		"a stand-in keeps a loop going": {`<Repeat num_cycles="-1"><Step/></Repeat>`, "play 0s", "root", []string{"Step is a stand-in that finishes at once"}},
		"a format 3 remapping": {`<root main_tree_to_execute="M"><BehaviorTree ID="M"><SubTree ID="S"/></BehaviorTree><BehaviorTree ID="S"><Go to="{spot}"/></BehaviorTree></root>`,
			"set spot 1; tick", "Go", []string{`Add spot="spot"`}},
		"halted between ticks":   {debugtest.Limited, "mock Grasp running; tick; advance next", "Timeout root", []string{"can answer only when it is next ticked", "Timeout halted Grasp"}},
		"a value as it was then": {`<Sequence><ScriptCondition code="n > 0"/><Script code="n = 0"/></Sequence>`, "set n 3; tick", "ScriptCondition", []string{"n is 3, as it was set"}},
		"a recovery starts": {`<RecoveryNode><Drive/><Sequence name="Recover"><Inverter><Lost/></Inverter><RoundRobin><Reverse/></RoundRobin></Sequence></RecoveryNode>`,
			"mock Drive failure after 1s; mock Lost failure; tick; advance 1s; until Reverse enter", "Reverse",
			[]string{"Reverse starts because Recover goes on to RoundRobin after the SUCCESS of Inverter", "Lost failed",
				"Recover starts because RecoveryNode goes on to it after the FAILURE of Drive", "Drive failed: its mock was ready at 1.000 s"}},
		"a second attempt starts": {`<RetryUntilSuccessful num_attempts="3"><Open/></RetryUntilSuccessful>`, "mock Open failure; tick; until Open enter", "Open",
			[]string{"Open starts because RetryUntilSuccessful ticks it again, after a FAILURE"}},
		"a start after a wait": {`<Delay delay_msec="100"><Go/></Delay>`, "tick; advance next; until Go enter", "Go",
			[]string{"Go starts because Delay, which was already running, now ticks it"}},
		"a start beside another": {`<Parallel success_count="2"><A/><B/></Parallel>`, "until B enter", "B", []string{"B starts because the tree does"}},
		"inside a tick":          {debugtest.Limited, "until Timeout enter", "root", []string{"in the middle of its tick, which has got to Timeout"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := debugtest.Open(t, c.xml).Do(c.scenario)
			for node := range strings.FieldsSeq(c.nodes) {
				answer := r.Do("why " + node).Answer()
				t.Log(node, ": ", answer)
				for _, phrase := range c.phrases {
					if !strings.Contains(answer, phrase) {
						t.Errorf("why %s lacks %q", node, phrase)
					}
				}
			}
		})
	}
}

func TestWhyAlwaysAnswersAndEachLinkCanBeVisited(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		r.Wander(10)
		now, picture := r.Run().Moment(), r.Picture()
		for spec := range r.Tree().All() {
			links := r.Do(fmt.Sprint("why ", spec.ID)).Last.Answer.Message.(why.Explanation).Links
			if text := wording.Links(r.Tree(), links); len(links) == 0 || strings.Contains(text, "%!") {
				r.Story.Fatalf("why %d: %q", spec.ID, text)
			}
			for _, link := range links {
				if now.Before(link.At) && link.At.Tick != now.Tick {
					r.Story.Fatalf("why %d: %v is in the future", spec.ID, link)
				}
			}
		}
		r.Same("after asking", r.Picture(), picture)
	})
}

func TestAShortfallCostsAboutWhatOneExplanationDoes(t *testing.T) {
	const skipped = 5
	r := debugtest.Open(t, `<Sequence><Fallback><Sequence><A/><B/></Sequence><C/></Fallback><D/></Sequence>`).Do("mock A failure; mock D running; tick 3")
	history := r.Run().History()
	one := testing.AllocsPerRun(5, func() { why.At(history, replay.EndOfTick(1), skipped) })
	shortfall := testing.AllocsPerRun(5, func() { why.Shortfall(history, r.Run().Moment(), skipped) })
	if shortfall > 1.5*one {
		t.Errorf("it made %v allocations, where an explanation makes %v", shortfall, one)
	}
}
