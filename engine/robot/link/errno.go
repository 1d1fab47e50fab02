//go:build !windows

package link

import "syscall"

// The system's errors for a connection that was refused, that was reset, and that was written to after that.
const (
	errRefused = syscall.ECONNREFUSED
	errReset   = syscall.ECONNRESET
	errAborted = syscall.EPIPE
)
