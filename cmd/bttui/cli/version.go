package cli

import "runtime/debug"

// release is set by the linker in a release.
var release string

// version is otherwise what Go recorded of the checkout.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && release == "" {
		return build.Main.Version
	}
	return release
}
