package pane

import "testing"

func TestThePanesFillTheBodyAtAnySize(t *testing.T) {
	side := []Share{{Node, 14}, {Blackboard, 6}, {Times, 5}, {Running, 1}}
	layouts := []Layout{{Side: side}, {Side: side, ShowsAlgorithm: true}, {Side: side, Lesson: true, LessonHasValues: true}}
	for _, layout := range layouts {
		for focus := range paneCount {
			for _, width := range []int{24, 71, 72, 109, 110, 300} {
				for height := 3; height < 50; height++ {
					checkFilled(t, body{Layout: layout, width: width, height: height, focus: focus, treeRows: 12, whyRows: 5})
				}
			}
		}
	}
}

func checkFilled(t *testing.T, b body) {
	t.Helper()
	x := 0
	showsFocus := false
	for _, column := range b.columns() {
		y := headerRows
		for _, placed := range column {
			if placed.x != x || placed.y != y || placed.height < 2 {
				t.Fatalf("%+v has %+v", b, placed)
			}
			y += placed.height
			showsFocus = showsFocus || placed.pane == b.focus
		}
		const bottomBorder = 1
		if y+bottomBorder != headerRows+b.height {
			t.Fatalf("%+v has a column that ends at %d", b, y)
		}
		x += column[0].width
	}
	if x != b.width || !showsFocus {
		t.Fatalf("%+v fills %d cells, and shows its focus: %v", b, x, showsFocus)
	}
}
