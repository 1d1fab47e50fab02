package parts

import (
	"time"

	"bttui/engine"
)

// The reasons of a node that waits, for Countdown.Explain.
const (
	StillWaiting = "its {a:span} will be over at {b:time}"
	WaitIsOver   = "its {a:span} were over at {b:time}"
)

// Countdown is the memory of a node that measures one span of time.
type Countdown struct {
	From, Until engine.Time
	Started     bool
	Expired     bool
}

// Start begins the span now, and sets the node's timer for its end.
func (c *Countdown) Start(n *engine.Node, span time.Duration) {
	*c = Countdown{From: n.Now(), Until: n.Now().Add(span), Started: true}
	n.SetTimer(c.Until)
}

// Span returns how long the countdown is in all.
func (c *Countdown) Span() time.Duration { return c.Until.Sub(c.From) }

// Explain gives a reason whose {a} is the span, and whose {b} is its end. other may be nil.
func (c *Countdown) Explain(n *engine.Node, reason engine.Reason, other *engine.Node) {
	n.Because(reason, other, int64(c.Span()), int64(c.Until))
}

// Describe shows the span. end names its last moment, and waits says what happens then.
func (c *Countdown) Describe(n *engine.Node, end, waits string) engine.Insight {
	if !c.Started {
		return engine.Insight{Fields: []engine.Field{{Name: "started", Value: "no"}}}
	}
	until := c.Until.String()
	if c.Until <= n.Now() {
		until += ", passed"
	}
	return engine.Insight{
		From:   c.From,
		Until:  c.Until,
		Waits:  waits,
		Fields: []engine.Field{{Name: "started", Value: c.From.String()}, {Name: end, Value: until}},
	}
}

// StopCountdown forgets a countdown and cancels its timer. It can serve as a Halt.
func StopCountdown(n *engine.Node, c *Countdown) {
	*c = Countdown{}
	n.CancelTimer()
}
