package nav2

import (
	"cmp"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/value"
)

// Manifest is what Nav2 registers for one type of node, in all of its releases.
type Manifest struct {
	Releases Releases
	Ports    []PortManifest
	// Needs are the keys that the node takes from its own blackboard with no port, and throws without.
	Needs []Need
}

// Need is a key that Nav2's navigator puts on the root blackboard for its nodes.
type Need struct {
	Key      string
	Releases Releases
}

// PortManifest is one port. A port whose type has changed has one for each type.
type PortManifest struct {
	Name     string
	Type     DataType
	Releases Releases
	// Essential means that the node throws if the file does not give the port a value.
	Essential bool

	direction engine.Direction
	// fallback is the port's default in the releases of fallbackIn.
	fallback   string
	fallbackIn Releases
	// readOnceIn holds the releases in which only the node's constructor reads the port.
	readOnceIn Releases
}

// ManifestOf returns the manifest of one of Nav2's nodes, or nil.
func ManifestOf(name string) *Manifest { return manifests()[name] }

// Port returns a port as the newest of some releases has it. It reports false if none of them has it.
func (m *Manifest) Port(name string, among Releases) (PortManifest, bool) {
	for _, port := range slices.Backward(m.Ports) {
		if port.Name == name && port.Releases&m.Releases&among != 0 {
			return port, true
		}
	}
	return PortManifest{}, false
}

// ReleasesWith returns the releases in which the node has a port.
func (m *Manifest) ReleasesWith(name string) Releases {
	var releases Releases
	for _, port := range m.Ports {
		if port.Name == name {
			releases |= port.Releases
		}
	}
	return releases & m.Releases
}

// DataType is the C++ type of a port.
type DataType struct {
	// Name is what people call a ROS message or a list, which bttui has no value for. It is empty for a plain type.
	Name  string
	Plain value.Type

	items value.Type
	// A file can spell a message as fields between semicolons: first those of its head, then those of each item.
	headFields, itemFields int
}

// String says in a few words what the type is.
func (t DataType) String() string { return cmp.Or(t.Name, t.Plain.Describe()) }

// Excludes reports whether a key that a port has given this type cannot also be used for another, because one of
// the two is a message. A key of text can be read as anything.
func (t DataType) Excludes(other DataType) bool {
	return t != other && t != textType && (t.Name != "" || other.Name != "")
}

// Spells reports whether Nav2 could read a text as the type. Of a message it counts the fields, and does not parse them.
func (t DataType) Spells(text string) bool {
	if t.Name == "" {
		_, _, parses := value.ParsePrefix(text, t.Plain)
		return parses
	}
	if t.items != value.Any || strings.HasPrefix(text, "json:") {
		return true
	}
	fields := 0
	if text != "" {
		fields = len(strings.Split(strings.TrimSuffix(text, ";"), ";"))
	}
	if t.itemFields == 0 {
		return t.headFields > 0 && fields == t.headFields
	}
	return fields >= t.headFields && (fields-t.headFields)%t.itemFields == 0
}

const (
	poseFields     = 9
	headerFields   = 2
	waypointFields = 13
)

// The types of Nav2's ports.
var (
	boolType     = DataType{Plain: value.Bool}
	uint16Type   = DataType{Plain: value.Uint16}
	intType      = DataType{Plain: value.Int}
	unsignedType = DataType{Plain: value.Unsigned}
	floatType    = DataType{Plain: value.Float}
	doubleType   = DataType{Plain: value.Double}
	textType     = DataType{Plain: value.String}
	// The text of a std::chrono::milliseconds is read as an unsigned number.
	millisecondsType = unsignedType

	poseType      = DataType{Name: "a pose", headFields: poseFields}
	posesType     = DataType{Name: "a list of poses", itemFields: poseFields}
	goalsType     = DataType{Name: "a Goals message", headFields: headerFields, itemFields: poseFields}
	pathType      = DataType{Name: "a path", headFields: headerFields, itemFields: poseFields}
	waypointsType = DataType{Name: "a list of waypoint statuses", itemFields: waypointFields}
	routeType     = DataType{Name: "a route"}
	durationType  = DataType{Name: "a Duration message"}
	trackingType  = DataType{Name: "a TrackingFeedback message"}
	codesType     = DataType{Name: "a list of codes", items: value.Int}
	namesType     = DataType{Name: "a list of names", items: value.String}
)

func input(name string, t DataType) PortManifest {
	return PortManifest{Name: name, Type: t, Releases: always}
}

func output(name string, t DataType) PortManifest {
	return PortManifest{Name: name, Type: t, Releases: always, direction: engine.Out}
}

func (p PortManifest) or(fallback string) PortManifest { return p.orIn(always, fallback) }

func (p PortManifest) orIn(releases Releases, fallback string) PortManifest {
	p.fallback = fallback
	p.fallbackIn = releases
	return p
}

func (p PortManifest) in(releases Releases) PortManifest {
	p.Releases = releases
	return p
}

func (p PortManifest) readOnce(releases Releases) PortManifest {
	p.readOnceIn = releases
	return p
}

func (p PortManifest) essential() PortManifest {
	p.Essential = true
	return p
}

func node(releases Releases, ports ...PortManifest) *Manifest {
	return &Manifest{Releases: releases, Ports: ports}
}

func (m *Manifest) needs(releases Releases, keys ...string) *Manifest {
	for _, key := range keys {
		m.Needs = append(m.Needs, Need{Key: key, Releases: releases})
	}
	return m
}
