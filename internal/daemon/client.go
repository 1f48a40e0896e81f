package daemon

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"agentweb/internal/settings"
)

const (
	// StartCommand is the hidden command that runs the daemon.
	StartCommand = "daemon"
	startTimeout = time.Minute
	lockPoll     = 5 * time.Millisecond
	maxAttempts  = 4
	ready        = "ready"
)

// ErrNotRunning answers a request that starts no daemon, when there is none.
var ErrNotRunning = errors.New("no daemon is running")

// Caller is the shell command's side.
type Caller struct {
	// Ask puts a question to the person, and Warn tells them something.
	Ask  func(question string) bool
	Warn func(text string)
}

// Send runs a request in the daemon. A Call starts one if need be.
func (c Caller) Send(ctx context.Context, request Request) (Response, error) {
	dir, err := openHome()
	if err != nil {
		return Response{}, err
	}
	startWith := settings.Given{}
	maps.Copy(startWith, request.Settings)
	for range maxAttempts {
		connection, err := net.Dial("unix", dir.socket())
		if err != nil && request.Kind != Call {
			return Response{}, ErrNotRunning
		}
		if err != nil {
			connection, err = dir.start(ctx, startWith)
		}
		if err != nil {
			return Response{}, err
		}
		response, err := c.converse(ctx, connection, request)
		if err != nil || !response.Leaving {
			return response, err
		}
		if response.Replaced {
			c.Warn("The daemon was of another version of agentweb. It has been ended, with its pages.")
			maps.Copy(startWith, response.Inherit)
		}
	}
	return Response{}, errors.New("the daemon keeps ending. Two versions of agentweb may be in use at once")
}

func (c Caller) converse(ctx context.Context, connection net.Conn, request Request) (Response, error) {
	defer connection.Close()
	// The daemon cancels a call whose connection closes.
	defer context.AfterFunc(ctx, func() { _ = connection.Close() })()
	to, from := json.NewEncoder(connection), json.NewDecoder(connection)
	for next := any(request); ; {
		var response Response
		_ = to.Encode(next) // a daemon that is leaving may have answered already
		if err := from.Decode(&response); err != nil {
			return response, errors.Join(ctx.Err(),
				errors.New("the daemon ended before it answered, and its pages are lost. The command may have run"))
		}
		if response.Question == "" {
			return response, nil
		}
		next = c.Ask(response.Question)
	}
}

// AwaitEnd returns once the daemon, and the browser that it launched, have gone.
func AwaitEnd(ctx context.Context) error {
	dir, err := openHome()
	if err != nil {
		return err
	}
	starting, err := hold(ctx, dir.starting())
	if err != nil {
		return err
	}
	defer starting.Close()
	if connection, err := net.Dial("unix", dir.socket()); err == nil {
		// Another command has started the next one.
		return connection.Close()
	}
	running, err := hold(ctx, dir.running())
	if err != nil {
		return err
	}
	return running.Close()
}

func hold(ctx context.Context, lock *flock.Flock) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return nil, fmt.Errorf("another agentweb holds %s (%w). End that process", lock.Path(), err)
	}
	return lock, nil
}

// start connects to a daemon that this command starts, or that another has just started.
func (h home) start(ctx context.Context, given settings.Given) (net.Conn, error) {
	starting, err := hold(ctx, h.starting())
	if err != nil {
		return nil, err
	}
	defer starting.Close()
	if connection, err := net.Dial("unix", h.socket()); err == nil {
		return connection, nil
	}
	if err := h.spawn(given); err != nil {
		return nil, err
	}
	return net.Dial("unix", h.socket())
}

// spawn passes the settings on stdin, since arguments are there for all to read.
func (h home) spawn(given settings.Given) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	log, err := os.OpenFile(h.log(), os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(self, StartCommand)
	cmd.Stderr = log
	in, _ := cmd.StdinPipe()   // these fail only once it has started
	out, _ := cmd.StdoutPipe() // as above
	detach(cmd)
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("the daemon did not start: %w", err)
	}
	_ = json.NewEncoder(in).Encode(given) // its answer tells of any failure
	said, _ := bufio.NewReader(io.LimitReader(out, maxMessage)).ReadString('\n')
	if said = strings.TrimSpace(said); said == ready {
		return cmd.Process.Release()
	}
	_ = cmd.Wait() // it has said why
	if said == "" {
		return fmt.Errorf("the daemon ended at once. See %s", h.log())
	}
	return errors.New(said)
}
