package btxml

import "bttui/engine/source"

// The rules under which loading reports problems. Package lint describes each.
const (
	Structure      source.Rule = "structure"
	Children       source.Rule = "children"
	MissingPort    source.Rule = "missing-port"
	PortValue      source.Rule = "port-value"
	UnknownPort    source.Rule = "unknown-port"
	UnknownNode    source.Rule = "unknown-node"
	KeyType        source.Rule = "key-type"
	ScriptSyntax   source.Rule = "script-syntax"
	Recursion      source.Rule = "recursion"
	WrongFormat    source.Rule = "wrong-format"
	NearMiss       source.Rule = "near-miss"
	MissingSubtree source.Rule = "missing-subtree"
	MissingInclude source.Rule = "missing-include"
	DuplicateTree  source.Rule = "duplicate-tree"
	Ignored        source.Rule = "ignored"
	Encoding       source.Rule = "encoding"

	// assumed is for what is no fault of the file's.
	assumed source.Rule = ""
)
