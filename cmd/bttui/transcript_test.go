//go:build unix

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bttui/trees"
)

var update = flag.Bool("update", false, "rewrite the output in the manual's transcripts")

var (
	transcript = regexp.MustCompile("(?s)```console\n(.*?)```")
	prompt     = regexp.MustCompile(`(?m)^\$ `)
	// These are how `bttui test` says what time it took.
	timeTaken = regexp.MustCompile(`(?m)\t\d+\.\d{3}s$`)
	caseTime  = regexp.MustCompile(`\(\d+\.\d\ds\)`)
	// A search reports its progress only if it is slow, as it is on a busy machine.
	progressLine = regexp.MustCompile(`(?m)^(Searching: .*|.* found in \d+ states?, \d+ closed)\n`)
)

// A `console` block in a page is a transcript: commands after "$ ", each with its output. Those of one page run in turn in
// one folder, which has the example's trees. `cat FILE` of a file that is not there makes it, with the text that is shown.
// A last line "..." stands for the rest of an output.
func TestTheManualsTranscriptsAreTrue(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		text := read(t, page)
		if !transcript.MatchString(text) {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			must(t, os.CopyFS(filepath.Join(folder, "trees"), trees.FS))
			truth := transcript.ReplaceAllStringFunc(text, func(block string) string {
				played := "```console\n" + playTranscript(t, folder, transcript.FindStringSubmatch(block)[1]) + "```"
				if played != block && !*update {
					t.Errorf("the page has\n%s\nbut it is\n%s\nRun go test ./cmd/bttui -run Transcripts -update", block, played)
				}
				return played
			})
			if *update {
				must(t, os.WriteFile(page, []byte(truth), 0o644))
			}
		})
	}
}

// playTranscript returns a transcript with the outputs that its commands really have.
func playTranscript(t *testing.T, folder, shown string) string {
	var played strings.Builder
	for _, step := range prompt.Split(shown, -1)[1:] {
		command, shownOutput, _ := strings.Cut(step, "\n")
		if name, shows := strings.CutPrefix(command, "cat "); shows {
			path := filepath.Join(folder, name)
			if _, err := os.Stat(path); err != nil {
				must(t, os.MkdirAll(filepath.Dir(path), 0o755))
				must(t, os.WriteFile(path, []byte(shownOutput), 0o644))
			}
		}
		shell := exec.CommandContext(t.Context(), "sh", "-c", command)
		shell.Dir = folder
		shell.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + folder, "TZ=UTC"}
		output, _ := shell.CombinedOutput() // The output shows a failure.
		output = progressLine.ReplaceAll(output, nil)
		untimed := caseTime.ReplaceAllString(timeTaken.ReplaceAllString(string(output), "\t0.001s"), "(0.00s)")
		played.WriteString("$ " + command + "\n" + abridged(untimed, shownOutput))
	}
	return played.String()
}

// abridged cuts an output where the one that is shown has its "...".
func abridged(output, shown string) string {
	kept, isCut := strings.CutSuffix("\n"+shown, "\n...\n")
	lines := strings.SplitAfter(output, "\n")
	if !isCut || strings.Count(kept, "\n") >= len(lines)-1 {
		return output
	}
	return strings.Join(lines[:strings.Count(kept, "\n")], "") + "...\n"
}
