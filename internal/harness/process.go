package harness

import (
	"net"
	"net/http"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// BrowserPID returns the id of the process that the agent's server launched.
func (a *Agent) BrowserPID() int {
	a.t.Helper()
	if sharesBrowser(a.Settings) {
		a.t.Fatal("this browser is shared with other tests. Start the agent with OwnBrowser")
	}
	pid, _ := strconv.Atoi(a.More("status").Match(`pid="(\d+)"`))
	return pid
}

// Group lists the processes of a launched browser whose command line holds some text. They share its process group.
func Group(t testing.TB, browser int, text string) (pids []int) {
	t.Helper()
	listing, err := exec.Command("ps", "-e", "-ww", "-o", "pid=,pgid=,stat=,args=").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		if len(words) > 2 && words[1] == strconv.Itoa(browser) && words[2][0] != 'Z' && strings.Contains(line, text) {
			pid, _ := strconv.Atoi(words[0])
			pids = append(pids, pid)
		}
	}
	return pids
}

// Background starts a process, and ends it and its children after the test.
func Background(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
		Eventually(t, cmd.Path+" ended", func() bool { return len(Group(t, cmd.Process.Pid, "")) == 0 })
	})
}

// FreeAddress is for a server that cannot choose its own port.
func FreeAddress(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// OneConnection returns an HTTP client that shares its connection with no other.
func OneConnection(t testing.TB) *http.Client {
	own := &http.Transport{MaxConnsPerHost: 1}
	t.Cleanup(own.CloseIdleConnections)
	return &http.Client{Transport: own}
}
