package nodes

import (
	"slices"
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/engine/value"
)

// recoveries are the conditions that say whether a recovery helps, with the codes for which it does.
var recoveries = []struct {
	name, codes string
	numbers     []int64
}{
	{"WouldAControllerRecoveryHelp", "FollowPath's UNKNOWN, PATIENCE_EXCEEDED, FAILED_TO_MAKE_PROGRESS or NO_VALID_CONTROL", []int64{100, 104, 105, 106}},
	{"WouldAPlannerRecoveryHelp", "a planner's UNKNOWN, TIMEOUT or NO_VALID_PATH", []int64{200, 207, 208, 300, 307, 308}},
	{"WouldARouteRecoveryHelp", "the route server's UNKNOWN, TIMEOUT or NO_VALID_ROUTE", []int64{400, 404, 405}},
	{"WouldASmootherRecoveryHelp", "SmoothPath's UNKNOWN, TIMEOUT, SMOOTHED_PATH_IN_COLLISION or FAILED_TO_SMOOTH_PATH", []int64{500, 502, 503, 504}},
}

// HelpfulCodes returns the error codes for which a node succeeds, if it is one of those conditions.
func HelpfulCodes(spec *engine.Spec) []int64 {
	for _, recovery := range recoveries {
		if spec.Kind.Name == recovery.name && spec.Kind.Origin == engine.Added {
			return recovery.numbers
		}
	}
	return nil
}

func errorCodeConditions() (kinds []*engine.Kind) {
	for _, recovery := range recoveries {
		k := &engine.Kind{Name: recovery.name, Help: "Succeeds if the error code is " + recovery.codes + "."}
		kinds = append(kinds, errorCodeCondition(k, "one that a recovery helps with", func(_ *engine.Node, code int64) bool { return slices.Contains(recovery.numbers, code) }))
	}
	general := &engine.Kind{Name: "AreErrorCodesPresent", Help: "Succeeds if the error code is one of error_codes_to_check."}
	list := general.Port(engine.Port{Name: "error_codes_to_check", Help: "codes separated by semicolons"})
	return append(kinds, errorCodeCondition(general, "on its list", func(n *engine.Node, code int64) bool {
		listed, _ := n.Input(list)
		return slices.Contains(strings.FieldsFunc(listed.Text(), func(r rune) bool { return r < '0' || r > '9' }), strconv.FormatInt(code, 10))
	}))
}

func errorCodeCondition(k *engine.Kind, list string, listed func(*engine.Node, int64) bool) *engine.Kind {
	k.Category, k.Origin = engine.Condition, engine.Added
	port := k.Port(engine.Port{Name: "error_code", Type: value.Uint16, Help: "the code that an action reported; none counts as 0"})
	matches, differs := k.Reason("error code {a} is "+list), k.Reason("error code {a} is not "+list)
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		code, _ := n.Input(port)
		if listed(n, code.Int()) {
			n.Because(matches, nil, code.Int(), 0)
			return success
		}
		n.Because(differs, nil, code.Int(), 0)
		return failure
	})
}
