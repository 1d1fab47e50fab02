package pane

import (
	"slices"
	"testing"
)

var testSide = []Share{{Node, 14}, {Blackboard, 6}, {Times, 5}, {Running, 1}}

func TestThePanesFillTheBodyAtAnySize(t *testing.T) {
	layouts := []Layout{{Side: testSide}, {Side: testSide, ShowsAlgorithm: true}, {Side: testSide, Lesson: true, LessonHasValues: true}}
	diagramFit := func(room size) fit {
		if room.cells < 70 || room.rows < 12 {
			return fit{}
		}
		return fit{rows: 12, isBoxed: room.cells > 100}
	}
	outlineFit := func(size) fit { return fit{rows: 12} }
	bodies := []body{
		{trees: []ID{Tree}, treeFit: outlineFit},
		{trees: []ID{Tree}, treeFit: diagramFit, isDiagram: true},
		{trees: []ID{Guest, Tree}, treeFit: outlineFit},
	}
	for _, b := range bodies {
		b.needs = func(ID, int) int { return 5 }
		for _, b.Layout = range layouts {
			for b.focus = range Guest {
				for _, b.width = range []int{24, 71, 72, 109, 110, 300} {
					for b.height = 3; b.height < 50; b.height++ {
						checkFilled(t, b)
					}
				}
			}
		}
	}
}

func checkFilled(t *testing.T, b body) {
	t.Helper()
	// ends holds how far each row of the body has been filled from the left.
	ends := make([]int, b.height)
	showsFocus := false
	for _, column := range b.columns() {
		y := column[0].y
		for _, placed := range column {
			if placed.y != y || placed.height < leastEach {
				t.Fatalf("%+v has %+v", b, placed)
			}
			y += placed.height
			showsFocus = showsFocus || placed.pane == b.focus
		}
		// The last row is the bottom border.
		for row := column[0].y; row <= y; row++ {
			if ends[row-headerRows] != column[0].x {
				t.Fatalf("%+v has a gap or an overlap in row %d", b, row)
			}
			ends[row-headerRows] += column[0].width
		}
	}
	if slices.Min(ends) != b.width || slices.Max(ends) != b.width || !showsFocus {
		t.Fatalf("%+v fills %v, and shows its focus: %v", b, ends, showsFocus)
	}
}

func TestAPaneGetsTheRowsThatOthersHaveNoUseFor(t *testing.T) {
	for _, test := range []struct{ wanted, want []int }{
		{wanted: []int{30, 1, 0, 0}, want: []int{19, 1, 0, 0}},
		{wanted: []int{2, 30, 0, 1}, want: []int{2, 17, 0, 1}},
		{wanted: []int{2, 1, 0, 1}, want: []int{11, 4, 4, 1}},
		{wanted: []int{30, 30, 30, 0}, want: []int{11, 5, 4, 0}},
	} {
		var got []int
		for _, share := range shareByNeed(testSide, test.wanted, 20) {
			got = append(got, share.Weight)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("panes that want %v get %v, want %v", test.wanted, got, test.want)
		}
	}
}
