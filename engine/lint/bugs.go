package lint

import (
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/script"
)

// checkKnownBugs finds a node or a script that is likely to meet a bug of the library's version.
func (c *checker) checkKnownBugs(spec *engine.Spec) {
	if bugOf := spec.Kind.Traits.Bug; bugOf != nil {
		c.reportBug(spec, bugOf(spec))
	}
	checkScript := func(code *script.Bound) {
		if code == nil {
			return
		}
		for _, quirk := range code.Quirks {
			c.reportBug(spec, quirk)
		}
	}
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		checkScript(binding.Script)
		if binding.Port.Direction == engine.Out && strings.HasPrefix(binding.Key, "@") {
			c.reportBug(spec, dialect.GlobalOutputsAreLost)
		}
	}
	if spec.ScriptAttributes != nil {
		for _, code := range spec.ScriptAttributes {
			checkScript(code)
		}
	}
	if strings.HasPrefix(spec.KeyWritten(), "@") {
		c.reportBug(spec, dialect.GlobalOutputsAreLost)
	}
}

func (c *checker) reportBug(spec *engine.Spec, quirk dialect.Quirk) {
	if !quirk.IsBug() || !c.Dialect.Has(quirk) {
		return
	}
	_, mended := quirk.Versions()
	description := strings.TrimSuffix(quirk.Description(), ".")
	c.report(KnownBug, spec, "%s has a bug that %s mends: %s", c.Dialect.LibraryName(), mended.InFull(), description)
}
