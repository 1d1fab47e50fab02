package nav2

import (
	"slices"
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/engine/value"
)

// recoveryCondition is a condition that says whether a recovery helps with an error.
type recoveryCondition struct {
	name      string
	codeNames string
	codes     []int64
}

var recoveryConditions = []recoveryCondition{
	{
		name:      "WouldAControllerRecoveryHelp",
		codeNames: "FollowPath's UNKNOWN, PATIENCE_EXCEEDED, FAILED_TO_MAKE_PROGRESS or NO_VALID_CONTROL",
		codes:     []int64{100, 104, 105, 106},
	},
	{
		name:      "WouldAPlannerRecoveryHelp",
		codeNames: "a planner's UNKNOWN, TIMEOUT or NO_VALID_PATH",
		codes:     []int64{200, 207, 208, 300, 307, 308},
	},
	{
		name:      "WouldARouteRecoveryHelp",
		codeNames: "the route server's UNKNOWN, TIMEOUT or NO_VALID_ROUTE",
		codes:     []int64{400, 404, 405},
	},
	{
		name:      "WouldASmootherRecoveryHelp",
		codeNames: "SmoothPath's UNKNOWN, TIMEOUT, SMOOTHED_PATH_IN_COLLISION or FAILED_TO_SMOOTH_PATH",
		codes:     []int64{500, 502, 503, 504},
	},
}

func errorCodeConditions() []*engine.Kind {
	var kinds []*engine.Kind
	for _, condition := range recoveryConditions {
		kinds = append(kinds, condition.kind())
	}
	return append(kinds, areErrorCodesPresent())
}

func (c recoveryCondition) kind() *engine.Kind {
	k := &engine.Kind{Name: c.name, Help: "Succeeds if the error code is " + c.codeNames + "."}
	k.Traits.Data.SucceedsOnCodes = c.codes
	return errorCodeCondition(k, "one that a recovery helps with", func(_ *engine.Node, code int64) bool {
		return slices.Contains(c.codes, code)
	})
}

func areErrorCodesPresent() *engine.Kind {
	k := &engine.Kind{Name: "AreErrorCodesPresent", Help: "Succeeds if the error code is one of error_codes_to_check."}
	list := k.Port(engine.Port{Name: "error_codes_to_check", Help: "codes separated by semicolons"})
	return errorCodeCondition(k, "on its list", func(n *engine.Node, code int64) bool {
		text, _ := n.Input(list)
		listed := strings.FieldsFunc(text.Text(), func(r rune) bool { return r < '0' || r > '9' })
		return slices.Contains(listed, strconv.FormatInt(code, 10))
	})
}

// errorCodeCondition defines a condition that succeeds on the codes that it accepts. Its reasons call those `accepted`.
func errorCodeCondition(k *engine.Kind, accepted string, accepts func(*engine.Node, int64) bool) *engine.Kind {
	k.Category = engine.Condition
	k.Origin = engine.Added
	k.Traits.Outcomes = engine.Always(engine.Finishes)
	port := k.Port(engine.Port{Name: "error_code", Type: value.Uint16, Help: "the code that an action reported; none counts as 0"})
	matches := k.Reason("error code {a} is " + accepted)
	differs := k.Reason("error code {a} is not " + accepted)
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		code, _ := n.Input(port)
		if accepts(n, code.Int()) {
			n.Because(matches, nil, code.Int(), 0)
			return success
		}
		n.Because(differs, nil, code.Int(), 0)
		return failure
	})
}
