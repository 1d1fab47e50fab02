package nav2

import (
	"slices"
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
)

// recoveryCondition is a condition that says whether a recovery helps with an error.
type recoveryCondition struct {
	name      string
	releases  Releases
	codeNames string
	codes     []int64
	// laterCodes count too, from Jazzy on.
	laterCodes []int64
}

var recoveryConditions = []recoveryCondition{
	{
		name:      "WouldAControllerRecoveryHelp",
		releases:  fromIron,
		codeNames: "FollowPath's UNKNOWN, PATIENCE_EXCEEDED, FAILED_TO_MAKE_PROGRESS or NO_VALID_CONTROL",
		codes:     []int64{100, 104, 105, 106},
	},
	{
		name:       "WouldAPlannerRecoveryHelp",
		releases:   fromIron,
		codeNames:  "a planner's UNKNOWN, TIMEOUT or NO_VALID_PATH",
		codes:      []int64{200, 207, 208},
		laterCodes: []int64{300, 307, 308},
	},
	{
		name:      "WouldARouteRecoveryHelp",
		releases:  fromKilted,
		codeNames: "the route server's UNKNOWN, TIMEOUT or NO_VALID_ROUTE",
		codes:     []int64{400, 404, 405},
	},
	{
		name:      "WouldASmootherRecoveryHelp",
		releases:  fromIron,
		codeNames: "SmoothPath's UNKNOWN, TIMEOUT, SMOOTHED_PATH_IN_COLLISION or FAILED_TO_SMOOTH_PATH",
		codes:     []int64{500, 502, 503, 504},
	},
}

func errorCodeConditions(r dialect.Release) []*engine.Kind {
	var kinds []*engine.Kind
	for _, condition := range recoveryConditions {
		kinds = append(kinds, condition.kind(r))
	}
	return append(kinds, areErrorCodesPresent(r))
}

func (c recoveryCondition) kind(r dialect.Release) *engine.Kind {
	k := newCondition(r, c.name, engine.Added, "Succeeds if the error code is "+c.codeNames+".")
	codes := c.codes
	if k.variesBy(len(c.laterCodes) > 0 && fromJazzy.Has(r)) {
		codes = slices.Concat(codes, c.laterCodes)
	}
	k.Traits.Data.SucceedsOnCodes = codes
	return errorCodeCondition(k, "one that a recovery helps with", func(_ *engine.Node, code int64) bool {
		return slices.Contains(codes, code)
	})
}

func areErrorCodesPresent(r dialect.Release) *engine.Kind {
	k := newCondition(r, "AreErrorCodesPresent", engine.Added, "Succeeds if the error code is one of error_codes_to_check.")
	list := k.setting("error_codes_to_check")
	return errorCodeCondition(k, "on its list", func(n *engine.Node, code int64) bool {
		text := list.read(n)
		listed := strings.FieldsFunc(text.Text(), func(r rune) bool { return r < '0' || r > '9' })
		return slices.Contains(listed, strconv.FormatInt(code, 10))
	})
}

// errorCodeCondition defines a condition that succeeds on the codes that it accepts. Its reasons call those `accepted`.
func errorCodeCondition(k *draft, accepted string, accepts func(*engine.Node, int64) bool) *engine.Kind {
	port := k.port("error_code")
	matches := k.Reason("error code {a} is " + accepted)
	differs := k.Reason("error code {a} is not " + accepted)
	return engine.Stateless(k.Kind, func(n *engine.Node) engine.Status {
		code, _ := n.Input(port)
		if accepts(n, code.Int()) {
			n.Because(matches, nil, code.Int(), 0)
			return success
		}
		n.Because(differs, nil, code.Int(), 0)
		return failure
	})
}
