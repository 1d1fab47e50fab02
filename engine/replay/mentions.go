package replay

import (
	"slices"

	"bttui/engine/match"
	"bttui/engine/scenario"
	"bttui/engine/selector"
)

// An input keeps its mentions as selectors, and looks them up when it is played. The functions here keep each selector
// true to the node that the user meant by it.

// tieMentions replaces each uid and each line number among the mentions by a name, and notes what each stands for.
func (in *Input) tieMentions(finder *selector.Finder) {
	in.Mentioned = nil
	in.Line = in.Renamed(func(mention scenario.Mention) scenario.Word {
		ids, _ := finder.Mentioned(mention) // Without nodes, the input is an orphan.
		var first match.Ref
		if len(ids) > 0 {
			first = match.Ref{Tree: finder.Tree(), ID: ids[0]}
		}
		if len(ids) == 1 && !finder.IsStable(mention.Text) {
			mention.Text = finder.Name(ids[0])
		}
		in.Mentioned = append(in.Mentioned, first)
		return mention.Word
	})
}

// CarryMentions ties the input's mentions to the finder's tree. One whose node has been renamed, or has got a twin,
// gets that node's new name.
func (in *Input) CarryMentions(matcher *match.Matcher, finder *selector.Finder) {
	earlier := in.Mentioned
	index := -1
	in.Line = in.Renamed(func(mention scenario.Mention) scenario.Word {
		index++
		if index >= len(earlier) || earlier[index].Tree == nil {
			return mention.Word
		}
		carried := matcher.Carry(earlier[index])
		ids, _ := finder.Mentioned(mention)
		stillFits := slices.Contains(ids, carried.ID) || len(ids) > 0 && mention.Many && finder.IsGeneral(mention.Text)
		if carried.Tree == finder.Tree() && !stillFits {
			mention.Text = finder.Name(carried.ID)
		}
		return mention.Word
	})
	in.tieMentions(finder)
}
