package daemon

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"agentweb/bridge"
	"agentweb/internal/panics"
	"agentweb/internal/settings"
	"agentweb/internal/tools"
)

const requestTimeout = 30 * time.Second

// server is the running daemon.
type server struct {
	build  string
	given  settings.Given
	loaded settings.Settings
	client *tools.Client
	// stop ends the daemon, and all calls that are running.
	stop func()

	mu      sync.Mutex
	running int
	idle    *time.Timer
}

// Serve is the daemon. It reads its settings from in, writes one line to out once it listens or has failed,
// and returns when it is closed or has been idle.
func Serve(ctx context.Context, version string, in io.Reader, out io.WriteCloser) error {
	err := serve(ctx, version, in, func() {
		fmt.Fprintln(out, ready)
		_ = out.Close() // the command has what it waits for
	})
	if err != nil {
		fmt.Fprintln(out, strings.Join(strings.Fields(err.Error()), " "))
	}
	return err
}

func serve(ctx context.Context, version string, in io.Reader, listening func()) error {
	s := &server{build: BuildOf(version)}
	if err := json.NewDecoder(in).Decode(&s.given); err != nil {
		return fmt.Errorf("this command is for agentweb's own use: %w", err)
	}
	dir, err := openHome()
	if err != nil {
		return err
	}
	// An earlier daemon may still be closing its browser.
	running, err := hold(ctx, dir.running())
	if err != nil {
		return err
	}
	defer running.Close()
	engine, err := s.open(version)
	if err != nil {
		return err
	}
	defer engine.Close()
	defer s.client.Close()
	// Under the lock, a socket that is there was left by a daemon that was killed.
	_ = os.Remove(dir.socket())
	listener, err := net.Listen("unix", dir.socket())
	if err != nil {
		return err
	}
	_ = os.Chmod(dir.socket(), 0o600) // the folder is private already
	listening()
	s.accept(ctx, listener)
	return nil
}

func (s *server) open(version string) (*bridge.Engine, error) {
	// Folders to read from are those of each command.
	delete(s.given, "upload-root")
	var err error
	if s.loaded, err = s.given.Over(settings.Inherited()); err != nil {
		return nil, err
	}
	forShell := s.loaded
	forShell.ImageResponses = "omit"
	engine, err := bridge.NewEngine(forShell)
	if err != nil {
		return nil, err
	}
	toolbox, err := tools.New(engine, version)
	if err != nil {
		return nil, err
	}
	s.client = toolbox.NewClient(false)
	// The first command's folder must not stay readable for the others.
	return engine, os.Chdir(filepath.VolumeName(os.TempDir()) + string(filepath.Separator))
}

func (s *server) accept(ctx context.Context, listener net.Listener) {
	ctx, cancel := context.WithCancel(ctx)
	s.stop = func() {
		cancel()
		_ = listener.Close() // it may be closed already
	}
	defer context.AfterFunc(ctx, s.stop)()
	s.idle = time.AfterFunc(s.idleTime(), s.stop)
	defer s.idle.Stop()
	var connections sync.WaitGroup
	defer connections.Wait()
	for {
		connection, err := listener.Accept()
		if err != nil {
			s.stop()
			return
		}
		s.count(1)
		connections.Go(func() {
			defer s.count(-1)
			defer connection.Close()
			_ = panics.Catch("a shell command", func() { s.answer(ctx, connection) }) // it is logged
		})
	}
}

func (s *server) idleTime() time.Duration { return time.Duration(s.loaded.IdleSeconds) * time.Second }

// count keeps the daemon from ending while a command runs.
func (s *server) count(change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running += change; s.running > 0 {
		s.idle.Stop()
	} else {
		s.idle.Reset(s.idleTime())
	}
}
