package scenario

type (
	// Timing says how long the node can take or, if the line names none, what matters about the whole tree's times.
	Timing struct{}
	// WorstCase replaces the run by one in which the node, or else the root, takes its longest.
	WorstCase struct{}
)

func (Timing) spell(node string) string    { return words("timing", node) }
func (WorstCase) spell(node string) string { return words("worst-case", node) }

// perhapsOnNode parses a command whose only word, if it has any, is a node.
func perhapsOnNode(command Command) func(*reader) Command {
	return func(c *reader) Command {
		c.offerKeywords("root")
		c.offer(nodeName)
		if !c.done() {
			c.selector()
		}
		return command
	}
}
