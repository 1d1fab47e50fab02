package link

import "golang.org/x/sys/windows"

// Winsock has its own numbers. Those with the Unix names in package syscall are made up there, and no call returns them.
const (
	errRefused = windows.WSAECONNREFUSED
	errReset   = windows.WSAECONNRESET
	errAborted = windows.WSAECONNABORTED
)
