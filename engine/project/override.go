package project

import "bttui/engine/dialect"

// Override is a library and a release that the command line has named. Either may be zero, for no change.
type Override struct {
	Library dialect.Library
	Release dialect.Release
}

// With returns the config under an override, which then outranks the project file and the scenario.
func (c Config) With(override Override) Config {
	if override.Library.Format != 0 {
		c.Library = override.Library
		c.XML.Format = override.Library.Format
	}
	if override.Release != 0 {
		c.Release = override.Release
		c.PinRelease = true
	}
	return c
}
