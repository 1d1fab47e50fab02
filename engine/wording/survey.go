package wording

import (
	"strings"

	"bttui/engine"
	"bttui/engine/project/survey"
)

// KindPorts lists the ports of an unknown kind, with a mark on those that its model says it writes.
func KindPorts(kind *survey.Kind) string {
	if len(kind.Ports) == 0 {
		return "no ports"
	}
	names := make([]string, len(kind.Ports))
	for i, port := range kind.Ports {
		names[i] = port.Name
		if port.Direction == engine.Out {
			names[i] += " (out)"
		}
	}
	return "ports: " + strings.Join(names, ", ")
}

// Proposal says that one is a guess, and what it rests on.
func Proposal(proposal survey.Proposal) string {
	switch {
	case proposal.Basis == survey.NoBasis:
		return "guess, with nothing to go by"
	case proposal.Basis == survey.ByPort:
		return "guess, from its port " + proposal.Port
	case proposal.Port != "":
		return "guess, from its name and its port " + proposal.Port
	}
	return "guess, from its name"
}
