package link

import (
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"
)

// Options say where the robot is and what may be done to it.
type Options struct {
	Host     string
	Port     int
	Control  bool
	NoBoards bool
	// Every is the time between polls, and Patience that to wait for an answer. 0 is the default of each.
	Every, Patience time.Duration
}

// DefaultPort is where the robot answers; it announces breakpoints on the next.
const DefaultPort = 1667

// ParseAddress reads HOST or HOST:PORT.
func ParseAddress(address string) (Options, error) {
	const highestPort = 65534 // The robot needs the next one too.
	address = strings.TrimPrefix(address, "tcp://")
	host, port, err := net.SplitHostPort(address)
	if err != nil { // There is no port. An IPv6 address may still have its brackets.
		host = strings.Trim(address, "[]")
		port = strconv.Itoa(DefaultPort)
	}
	number, err := strconv.Atoi(port)
	goodPort := err == nil && 1 <= number && number <= highestPort
	goodHost := host != "" && !strings.ContainsAny(host, "/ ")
	if !goodPort || !goodHost {
		return Options{}, fmt.Errorf("%q is not HOST or HOST:PORT, with a port from 1 to 65534", address)
	}
	return Options{Host: host, Port: number}, nil
}

// Address gives the host and port at which the robot answers requests.
func (o Options) Address() string { return net.JoinHostPort(o.Host, strconv.Itoa(o.Port)) }

// noticeAddress gives the host and port at which the robot announces that it has come to a hook.
func (o Options) noticeAddress() string { return net.JoinHostPort(o.Host, strconv.Itoa(o.Port+1)) }
