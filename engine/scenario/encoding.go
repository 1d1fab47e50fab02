package scenario

import (
	"strings"

	"bttui/engine/script"
	"bttui/engine/source"
)

// CheckEncoding reports the first command that holds bytes which are not UTF-8. They would equal no text of a
// decoded tree, so a check on them would pass or fail for no good reason. Comments and narration are let pass.
func CheckEncoding(lines []Line) error {
	for _, line := range lines {
		code := script.WithoutComment(line.Text)
		switch command := line.Command.(type) {
		case Say, Lesson:
			continue
		case Define:
			for bodyLine := range strings.Lines(command.Body) {
				code += script.WithoutComment(bodyLine)
			}
		}
		if offset := source.FirstUndecoded(code); offset >= 0 {
			pos := line.Pos.Add(min(offset, len(line.Text)))
			return source.Problemf(pos, "this is not UTF-8, so it cannot match any text of the tree; save the scenario with the encoding UTF-8")
		}
	}
	return nil
}
