package paths

import "time"

// componentSearch finds the strongly connected components of a graph, by Tarjan's method. It closes each after all those to
// which it leads, so the most time from there to Result is known by then.
type componentSearch struct {
	*graph
	visited int32
	// open holds the vertices that have been visited and have no component yet.
	open []Vertex
	// inLoop is nil, or a link that takes time and stays within a component.
	inLoop          *Link
	hasTimelessLoop bool
}

// visit returns the lowest number of an open vertex to which one leads.
func (s *componentSearch) visit(v Vertex) (lowest int32) {
	at, first := s.at(v), len(s.open)
	s.visited++
	at.number = s.visited
	s.open = append(s.open, v)
	lowest = at.number
	for _, index := range at.out {
		switch to := s.links[index].To; {
		case s.at(to).number == 0:
			lowest = min(lowest, s.visit(to))
		case s.at(to).component == 0:
			lowest = min(lowest, s.at(to).number)
		}
	}
	if lowest == at.number {
		s.close(s.open[first:], at.number)
		s.open = s.open[:first]
	}
	return lowest
}

// close makes a component of some vertices, and gives them all its slowest exit.
func (s *componentSearch) close(members []Vertex, component int32) {
	for _, v := range members {
		s.at(v).component = component
	}
	exit, rest := int32(noLink), time.Duration(0)
	for _, v := range members {
		for _, index := range s.at(v).out {
			link := &s.links[index]
			to := s.at(link.To)
			leadsToResult := link.To == Result || to.exit != noLink
			switch {
			case to.component == component && link.Takes > 0:
				s.inLoop = link
			case to.component == component:
				s.hasTimelessLoop = true
			case leadsToResult && (exit == noLink || link.Takes+to.rest > rest):
				exit = index
				rest = link.Takes + to.rest
			}
		}
	}
	for _, v := range members {
		s.at(v).exit = exit
		s.at(v).rest = rest
	}
}
