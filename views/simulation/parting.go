package simulation

import (
	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/explore/diff"
	"bttui/engine/replay"
	"bttui/views/ui"
)

// parting finds in the background where the runs of two sessions first differ.
type parting struct {
	sessions [2]*debug.Session
	// isInStep reports whether both have had the same inputs.
	isInStep func() bool
	// found is nil if they do not differ. comparedUntil is how far both runs went when that was worked out.
	found         *diff.Difference
	comparedUntil engine.Time

	// compared holds the histories as they were for the latest comparison, which may be under way.
	compared [2]replay.Revision
	trees    [2]*engine.Tree
	isBusy   bool
}

func (p *parting) revisions() [2]replay.Revision {
	return [2]replay.Revision{p.sessions[0].Run().History().Revision(), p.sessions[1].Run().History().Revision()}
}

// refresh compares the runs again if they have changed. A difference in their past stands while they only grow.
func (p *parting) refresh() ui.Reply {
	if trees := [2]*engine.Tree{p.sessions[0].Built().Tree, p.sessions[1].Built().Tree}; trees != p.trees {
		p.trees = trees
		p.found = nil
		p.comparedUntil = 0
	}
	now := p.revisions()
	grew := now[0].Continues(p.compared[0]) && now[1].Continues(p.compared[1])
	if p.isBusy || now == p.compared || grew && p.found != nil && p.found.Time < p.comparedUntil {
		return ui.Reply{}
	}
	p.isBusy = true
	p.compared = now
	trees := p.trees
	end := min(p.sessions[0].Run().History().End().Time, p.sessions[1].Run().History().End().Time)
	return ui.Background(ui.Computing, debug.FirstDifference(p.sessions[0], p.sessions[1]), func(found *diff.Difference) ui.Reply {
		p.isBusy = false
		if trees == p.trees {
			p.found = found
			p.comparedUntil = end
		}
		if !p.isInStep() {
			// It is asked again once the follower has caught up.
			return ui.Reply{}
		}
		return p.refresh()
	})
}

// nodeIn returns the node of one side at which the runs first differ, or 0.
func (p *parting) nodeIn(side int) engine.NodeID {
	if p.found == nil {
		return 0
	}
	deed := [2]diff.Deed{p.found.Old, p.found.New}[side]
	switch deed.Sort {
	case diff.Returns:
		return engine.Root
	case diff.Raises:
		return deed.Err.Node.ID
	default:
		return deed.Node
	}
}
