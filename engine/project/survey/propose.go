package survey

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/nodes"
	"bttui/engine/pattern"
	"bttui/engine/script"
)

// Proposal is a way to settle a kind, for the user to confirm or to change.
type Proposal struct {
	// Answer is what follows `mock TYPE` in a scenario.
	Answer string
	Basis  Basis
	// Port is the one that the answer reads, or empty.
	Port string
}

// Basis is what a proposal rests on.
type Basis uint8

// The bases.
const (
	// NoBasis goes with an answer that only spells out what bttui does for any unknown node.
	NoBasis Basis = iota
	ByName
	ByPort
)

func propose(kind *Kind) Proposal {
	if kind.Category.IsLeaf() {
		return proposeForLeaf(kind)
	}
	name := wordsOf(kind.Type)
	for _, resemblance := range resemblances {
		if !hasAll(name, resemblance.words) {
			continue
		}
		if proposal, fits := resemblance.proposeFor(kind); fits {
			return proposal
		}
	}
	return Proposal{Answer: "like Sequence"}
}

// The words of names that suggest how a leaf behaves.
var (
	waitingWords = strings.Fields("wait sleep delay pause hold idle")
	motionWords  = strings.Fields("move navigate nav go goto drive walk follow rotate turn spin translate dock undock approach takeoff land")
	testWords    = strings.Fields("is has can check should was")
)

func proposeForLeaf(kind *Kind) Proposal {
	name := wordsOf(kind.Type)
	isTest := kind.Category == engine.Condition || len(name) > 0 && slices.Contains(testWords, name[0])
	waits := hasAny(name, waitingWords)
	key, value := kind.port("output_key"), kind.port("value")
	switch duration, found := kind.duration(waits); {
	case isTest:
		// A condition answers at once, even if it has a port with a time.
	case found:
		return Proposal{Answer: "success after {" + duration.Name + "}" + string(duration.unit()), Basis: ByPort, Port: duration.Name}
	case key.given == kind.Uses && value.given == kind.Uses:
		return Proposal{Answer: "like SetBlackboard", Basis: ByPort, Port: key.Name}
	case waits || len(name) > 0 && slices.Contains(motionWords, name[0]):
		return Proposal{Answer: "success after 1s", Basis: ByName}
	}
	return Proposal{Answer: "success"}
}

// resemblance is a known kind that some words in a name suggest.
type resemblance struct {
	// words holds lists of which the name must have a word each.
	words [][]string
	kind  string
	// port is one that the kind needs, or empty. It takes the value of the unknown kind's time, or else of its only
	// number or the one with such words in its name.
	port      string
	portWords []string
	isTime    bool
}

func allOf(choices ...string) [][]string {
	lists := make([][]string, len(choices))
	for i, choice := range choices {
		lists[i] = strings.Split(choice, "|")
	}
	return lists
}

var countWords = strings.Fields("num n count times attempts retries tries cycles iterations max")

// resemblances are tried in order.
var resemblances = []resemblance{
	{words: allOf("timeout|deadline"), kind: "Timeout", port: "msec", isTime: true},
	{words: allOf("time", "limit|out"), kind: "Timeout", port: "msec", isTime: true},
	{words: allOf("delay|delayed"), kind: "Delay", port: "delay_msec", isTime: true},
	{words: allOf("retry"), kind: "RetryUntilSuccessful", port: "num_attempts", portWords: countWords},
	{words: allOf("until", "failure|fail|fails"), kind: "KeepRunningUntilFailure"},
	{words: allOf("repeat|repeater|loop"), kind: "Repeat", port: "num_cycles", portWords: countWords},
	{words: allOf("rate|throttle"), kind: "RateController", port: "hz", portWords: []string{"hz", "rate", "frequency"}},
	{words: allOf("once"), kind: "RunOnce"},
	{words: allOf("not|invert|inverter|negate"), kind: "Inverter"},
	{words: allOf("force|always", "success|succeed"), kind: "ForceSuccess"},
	{words: allOf("force|always", "failure|fail"), kind: "ForceFailure"},
	{words: allOf("parallel", "all"), kind: "ParallelAll"},
	{words: allOf("parallel"), kind: "Parallel"},
	{words: allOf("reactive", "fallback|selector"), kind: "ReactiveFallback"},
	{words: allOf("fallback|selector"), kind: "Fallback"},
	{words: allOf("reactive", "sequence"), kind: "ReactiveSequence"},
	{words: allOf("sequence", "memory|star"), kind: "SequenceWithMemory"},
	{words: allOf("sequence", "memory|star"), kind: "SequenceStar"},
	{words: allOf("sequence"), kind: "Sequence"},
}

// proposeFor reports false if the tree would not load with the proposal.
func (r resemblance) proposeFor(kind *Kind) (Proposal, bool) {
	known := nodes.CatalogOf(kind.dialect).Kind(r.kind)
	if known == nil || known.Name != r.kind || known.Category == engine.Decorator && kind.Category != engine.Decorator {
		return Proposal{}, false
	}
	for _, port := range known.Ports {
		if port.Required && port.Name != r.port && kind.port(port.Name).given < kind.Uses {
			return Proposal{}, false
		}
	}
	proposal := Proposal{Answer: "like " + r.kind, Basis: ByName}
	if r.port == "" || kind.port(r.port).given == kind.Uses {
		return proposal, true
	}
	port, value, found := r.valueFrom(kind)
	proposal.Answer += " " + r.port + "=" + value
	proposal.Port = port.Name
	return proposal, found && port.given == kind.Uses
}

// valueFrom returns the port of a kind that gives the known kind's its value, and the expression for that.
func (r resemblance) valueFrom(kind *Kind) (port Port, value string, found bool) {
	if !r.isTime {
		port, found = kind.numberNamed(r.portWords, true)
		return port, port.Name, found
	}
	port, found = kind.duration(true)
	if port.unit() == milliseconds {
		return port, port.Name, found
	}
	// A `like` computes as the tree loads, and a key has no value then.
	return port, port.Name + "*1000", found && port.keys == 0
}

// port returns the zero Port if the kind has none of a name.
func (k *Kind) port(name string) Port {
	if index := slices.IndexFunc(k.Ports, func(port Port) bool { return port.Name == name }); index >= 0 {
		return k.Ports[index]
	}
	return Port{}
}

// The words of ports' names that stand for a time.
var (
	millisecondWords = strings.Fields("ms msec msecs millis millisec milliseconds")
	secondWords      = strings.Fields("sec secs seconds")
	limitWords       = strings.Fields("timeout max limit deadline interval")
	timeWords        = slices.Concat(millisecondWords, secondWords, strings.Fields("duration time delay wait timeout s"))
)

// duration returns the port that seems to say how long a node takes. Unless the kind's name is about time, a limit
// such as timeout_ms does not count, and nor does a port whose name is not plain about it.
func (k *Kind) duration(isAboutTime bool) (Port, bool) {
	port, found := k.numberNamed(slices.Concat(millisecondWords, secondWords, []string{"duration"}), false)
	switch {
	case isAboutTime && !found:
		return k.numberNamed(timeWords, false)
	case !isAboutTime && hasAny(wordsOf(port.Name), limitWords):
		return Port{}, false
	}
	return port, found
}

// numberNamed returns the first input that has a number or a key in every tag, and one of some words in its name. With
// orOnly, the kind's only such input will do under any name.
func (k *Kind) numberNamed(words []string, orOnly bool) (Port, bool) {
	numbers := slices.DeleteFunc(slices.Clone(k.Ports), func(port Port) bool {
		return port.numbers+port.keys < k.Uses || port.Direction == engine.Out || !script.IsName(port.Name)
	})
	for _, port := range numbers {
		if hasAny(wordsOf(port.Name), words) || orOnly && len(numbers) == 1 && port.keys == 0 {
			return port, true
		}
	}
	return Port{}, false
}

// timeUnit is as a duration spells it.
type timeUnit string

const (
	seconds      timeUnit = "s"
	milliseconds timeUnit = "ms"
)

// unit goes by the port's name or, if that does not say, by the size of its values.
func (p Port) unit() timeUnit {
	const mostSeconds = 200
	name := wordsOf(p.Name)
	saysSeconds := hasAny(name, secondWords) || slices.Contains(name, "s")
	if hasAny(name, millisecondWords) || !saysSeconds && p.largest > mostSeconds {
		return milliseconds
	}
	return seconds
}

var word = pattern.Lazy(`[A-Z]?[a-z]+|[A-Z]+`)

// wordsOf splits a name such as WaitForDoor or wait_msec into words in lower case.
func wordsOf(name string) []string {
	words := word().FindAllString(name, -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return words
}

func hasAny(name, words []string) bool {
	return slices.ContainsFunc(name, func(word string) bool { return slices.Contains(words, word) })
}

func hasAll(name []string, lists [][]string) bool {
	return !slices.ContainsFunc(lists, func(words []string) bool { return !hasAny(name, words) })
}
