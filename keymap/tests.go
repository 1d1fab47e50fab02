package keymap

// testsGroup is the keys of the page of a tree's tests.
var testsGroup = Section{Title: "After %", Bindings: in(Tests,
	do("enter", Jump, "open the test, or reach the gap").shown("open or reach", 1),
	do("j down", Down, "next row"),
	do("k up", Up, "previous row"),
	do("space pgdown ctrl+d", PageDown, "a page down"),
	do("pgup ctrl+u", PageUp, "a page up"),
	do("f", FillGaps, "write the tests that fill the gaps").shown("write tests for the gaps", 1),
	do("esc q % ctrl+c", Cancel, "close").shown("close", 1),
)}
