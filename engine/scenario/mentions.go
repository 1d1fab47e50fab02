package scenario

import "slices"

// Mention is a selector that a command holds besides the node of its line: that of an event, or the one after `while`.
type Mention struct {
	Word
	// Many is set if it stands for every node that matches, and not for just one.
	Many bool
}

// mentioner is a command that can have mentions.
type mentioner interface {
	// renamed returns the command with each of its mentions, in order, replaced by what a function returns.
	renamed(rename func(Mention) Word) Command
}

// Mentions returns those of the line's command, in order.
func (l Line) Mentions() (mentions []Mention) {
	l.Renamed(func(mention Mention) Word {
		mentions = append(mentions, mention)
		return mention.Word
	})
	return mentions
}

// Renamed returns the line with each of its mentions, in order, replaced by what a function returns.
func (l Line) Renamed(rename func(Mention) Word) Line {
	if command, mentions := l.Command.(mentioner); mentions {
		l.Command = command.renamed(rename)
	}
	return l
}

func (c At) renamed(rename func(Mention) Word) Command {
	c.Then = Line{Command: c.Then}.Renamed(rename).Command
	return c
}

func renamedWhile(while Word, rename func(Mention) Word) Word {
	if while.Text == "" {
		return while
	}
	return rename(Mention{Word: while})
}

func (c Invariant) renamed(rename func(Mention) Word) Command {
	c.While = renamedWhile(c.While, rename)
	return c
}

func (c Reach) renamed(rename func(Mention) Word) Command {
	c.While = renamedWhile(c.While, rename)
	return c
}

func (e *Event) rename(rename func(Mention) Word) { e.Node = rename(Mention{Word: e.Node, Many: true}) }

func (c ExpectCounts) renamed(rename func(Mention) Word) Command {
	c.Counts = slices.Clone(c.Counts)
	for i := range c.Counts {
		c.Counts[i].Event.rename(rename)
	}
	return c
}

func (c ExpectOrder) renamed(rename func(Mention) Word) Command {
	c.Stages = slices.Clone(c.Stages)
	for i := range c.Stages {
		c.Stages[i].Event.rename(rename)
	}
	return c
}

func (c Eventually) renamed(rename func(Mention) Word) Command {
	c.Event.rename(rename)
	return c
}

func (c Whenever) renamed(rename func(Mention) Word) Command {
	c.Trigger.rename(rename)
	c.Response.rename(rename)
	return c
}
