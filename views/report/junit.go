package report

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"

	"bttui/engine/source"
	"bttui/engine/suite"
)

// JUnit gathers tests in the XML that CI services read: a suite for each tree. A nil JUnit gathers nothing.
type JUnit struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
	byTree map[string]*junitSuite
}

type junitCounts struct {
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Skipped  int          `xml:"skipped,attr"`
	Time     junitSeconds `xml:"time,attr"`
}

type junitSeconds float64

func (s junitSeconds) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(s), 'f', 4, 64), nil
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
	// Warnings has a line for each, however many of the cases it concerns.
	Warnings string `xml:"system-err,omitempty"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	File    string       `xml:"file,attr,omitempty"`
	Time    junitSeconds `xml:"time,attr"`
	Failure *junitNote   `xml:"failure"`
	Error   *junitNote   `xml:"error"`
	Skipped *junitNote   `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (j *JUnit) add(test *suite.Test, details []string) {
	if j == nil || test.Tree == "" && !test.Failed() {
		return
	}
	name := source.Printable(test.Scenario)
	c := junitCase{Name: name, File: name, Time: junitSeconds(test.Took.Seconds())}
	note := &junitNote{Message: whyIdle(test)}
	if test.Failed() {
		note.Message = source.Printable(test.Failures[0].Message)
		for _, line := range details {
			note.Text += source.Printable(line) + "\n"
		}
	}
	switch {
	case test.Verdict == suite.Unmet:
		c.Failure = note
	case test.Failed():
		c.Error = note
	case !test.Passed():
		c.Skipped = note
	}
	j.file(cmp.Or(test.Tree, test.Scenario), c)
}

func (j *JUnit) addShortfall(tree, shortfall string) {
	if j != nil {
		j.file(tree, junitCase{Name: "coverage", Failure: &junitNote{Message: shortfall}})
	}
}

// addWarnings is for a tree that has a case already.
func (j *JUnit) addWarnings(tree string, warnings source.Problems) {
	if j == nil {
		return
	}
	var text strings.Builder
	for _, warning := range warnings {
		text.WriteString(source.Printable(located(warning, "warning")) + "\n")
	}
	j.byTree[tree].Warnings = text.String()
}

func (j *JUnit) file(tree string, c junitCase) {
	if j.byTree == nil {
		j.byTree = map[string]*junitSuite{}
	}
	c.Class = source.Printable(tree)
	if j.byTree[tree] == nil {
		j.byTree[tree] = &junitSuite{Name: c.Class}
		j.Suites = append(j.Suites, j.byTree[tree])
	}
	s := j.byTree[tree]
	s.Cases = append(s.Cases, c)
	for _, counts := range []*junitCounts{&j.junitCounts, &s.junitCounts} {
		counts.Tests++
		counts.Time += c.Time
		switch {
		case c.Failure != nil:
			counts.Failures++
		case c.Error != nil:
			counts.Errors++
		case c.Skipped != nil:
			counts.Skipped++
		}
	}
}

// Text returns the file.
func (j *JUnit) Text() (string, error) {
	text, err := xml.MarshalIndent(j, "", "  ")
	return xml.Header + string(text) + "\n", err
}
