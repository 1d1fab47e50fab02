package value_test

import (
	"math"
	"strings"
	"testing"

	"bttui/engine/value"
)

// show gives a result as its value and type, or as its error.
func show(v value.Value, err error) string {
	if err != nil {
		return err.Error()
	}
	return v.String() + " " + v.Type().String()
}

func whole(i int64) value.Value { return value.Integer(value.Int64, i) }

func TestANumberConvertsOnlyIfNothingIsLost(t *testing.T) {
	for _, c := range []struct {
		from value.Value
		to   value.Type
		want string
	}{
		{from: value.Real(3), to: value.Int, want: "3 int"},
		{from: value.Real(3.5), to: value.Int, want: "3.5 is not a whole number that fits 32 bits"},
		{from: value.Real(1 << 63), to: value.Int64, want: "9.223372036854776e+18 is not a whole number"},
		{from: value.Real(0.5), to: value.Bool, want: "true bool"},
		{from: value.Real(-1), to: value.Bool, want: "-1 is not true or false"},
		{from: value.Real(1.5), to: value.String, want: "'1.500000' string"},
		{from: value.Real(math.Inf(-1)), to: value.String, want: "'-inf' string"},
		{from: whole(2), to: value.Bool, want: "2 is not true or false"},
		{from: whole(2), to: value.Status, want: "SUCCESS status"},
		{from: whole(65536), to: value.Uint16, want: "65536 is not a whole number from 0 to 65535"},
		{from: whole(-(1<<53 - 1)), to: value.Double, want: "-9.007199254740991e+15 double"},
		{from: whole(1 << 53), to: value.Double, want: "9007199254740992 is not a number"},
		{from: whole(-1 << 53), to: value.Double, want: "-9007199254740992 is not a number"},
		{from: whole(7), to: value.Any, want: "7 int64"},
		{from: value.Text("2s"), to: value.Int, want: "2 int"},
		{from: value.Value{}, to: value.String, want: "there is no value where text is needed"},
	} {
		if got := show(c.from.To(c.to)); got != c.want {
			t.Errorf("%s to %s gives %q, want %q", c.from, c.to, got, c.want)
		}
	}
}

func TestParsingStopsWhereTheLibraryDoes(t *testing.T) {
	for _, c := range []struct {
		text string
		as   value.Type
		want string // the value and the text that was ignored; empty if it fails
	}{
		{text: "1.5", as: value.Int, want: "1|.5"},
		{text: "-1", as: value.Unsigned},
		{text: "+1", as: value.Int},
		{text: " 1", as: value.Int},
		{text: ".5m", as: value.Double, want: "0.5|m"},
		{text: "1E-2x", as: value.Double, want: "0.01|x"},
		{text: "1e+", as: value.Double, want: "1|e+"},
		{text: "-Infinity!", as: value.Double, want: "-Inf|!"},
		{text: ".", as: value.Double},
		{text: "TRUE", as: value.Bool, want: "true|"},
		{text: "0", as: value.Bool, want: "false|"},
		{text: "tRUE", as: value.Bool},
		{text: "SKIPPED", as: value.Status, want: "SKIPPED|"},
	} {
		got := ""
		if parsed, rest, ok := value.ParsePrefix(c.text, c.as); ok {
			got = parsed.String() + "|" + rest
		}
		if _, isWhole := value.ParseWhole(c.text, c.as); got != c.want || isWhole != strings.HasSuffix(c.want, "|") {
			t.Errorf("%q as %s gives %q, want %q; ParseWhole says %v", c.text, c.as, got, c.want, isWhole)
		}
	}
}

func TestAVariableKeepsItsType(t *testing.T) {
	for _, c := range []struct {
		old, assigned value.Value
		want          string
	}{
		{assigned: value.Text("a"), want: "'a' string"},
		{old: value.Integer(value.Int, 1), assigned: value.Real(2), want: "2 int"},
		{old: whole(1), assigned: value.Real(1 << 40), want: "1099511627776 int64"},
		{old: whole(1), assigned: value.Real(0.5), want: "0.5 is not a whole number"},
		{old: value.Real(0.5), assigned: whole(2), want: "2 double"},
		{old: value.Text("a"), assigned: whole(2), want: "2 is not text"},
	} {
		if got := show(c.assigned.Into(c.old)); got != c.want {
			t.Errorf("%s into %s gives %q, want %q", c.assigned, c.old, got, c.want)
		}
	}
}

func TestTypesHaveTheirCppNames(t *testing.T) {
	for name, want := range map[string]value.Type{"unsigned int": value.Unsigned, "std::string": value.String, "geometry_msgs::Pose": value.Any} {
		if got := value.TypeNamed(name); got != want {
			t.Errorf("%s is %s", name, got)
		}
	}
}
