// Package sandbox runs an agent's JavaScript in a child process, where it can do nothing but ask for tools to be run.
// goja cannot bound a script's memory, and a process can be ended whatever it is doing.
package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
)

// MaxMemory bounds the heap of a script, in bytes.
const MaxMemory = 256 << 20

// ErrMemory ends a script that went over MaxMemory.
var ErrMemory = errors.New("the script used too much memory")

// Script is the body of an async function, and what it may use.
type Script struct {
	Code  string
	Tools []string
	// Params are given to it by name, and put in place of {{name}} in the arguments of its calls.
	Params map[string]string
}

// Call is a tool that the script wants run.
type Call struct {
	Tool string
	Args map[string]any
}

// Answer is what a call returns, or throws.
type Answer struct {
	Value any `json:"value"`
	Error any `json:"error,omitempty"`
}

// End is how a script ended.
type End struct {
	// Value is JSON, and empty if nothing was returned.
	Value string
	// Logs is there even if the script was stopped.
	Logs []string
	// Thrown is set if it failed, with the line if that is known. Refusal is the number of the call that threw, from 1.
	Thrown        string
	Line, Refusal int
}

// message is one line from the child.
type message struct {
	Call *Call   `json:",omitempty"`
	Log  *string `json:",omitempty"`
	End  *End    `json:",omitempty"`
}

// Run runs a script until it ends or ctx does. An error from call ends it too, and cannot be caught.
func Run(ctx context.Context, script Script, call func(Call) (Answer, error)) (End, error) {
	self, err := os.Executable()
	if err != nil {
		return End{}, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	child := exec.CommandContext(ctx, self)
	child.Env = []string{childVariable + "=1"}
	in, _ := child.StdinPipe()   // these fail only once it has started
	out, _ := child.StdoutPipe() // as above
	if err := child.Start(); err != nil {
		return End{}, fmt.Errorf("the script's process did not start: %w", err)
	}
	end, err := converse(json.NewEncoder(in), json.NewDecoder(out), script, call)
	if errors.Is(err, errChildGone) {
		_ = child.Wait() // its exit code is read below
		if child.ProcessState.ExitCode() == exitMemory || ctx.Err() == nil {
			// An allocation too large to make ends it before its watchdog does.
			return end, ErrMemory
		}
		return end, ctx.Err()
	}
	stop()
	_ = child.Wait() // it has just been ended
	return end, err
}

var errChildGone = errors.New("the script's process has ended")

func converse(to *json.Encoder, from *json.Decoder, script Script, call func(Call) (Answer, error)) (end End, _ error) {
	_ = to.Encode(script) // a child that has gone is noticed below
	for {
		var heard message
		switch {
		case from.Decode(&heard) != nil:
			return end, errChildGone
		case heard.Log != nil:
			end.Logs = append(end.Logs, *heard.Log)
		case heard.End != nil:
			heard.End.Logs = end.Logs
			return *heard.End, nil
		default:
			answer, err := call(*heard.Call)
			if err != nil {
				return end, err
			}
			_ = to.Encode(answer) // as above
		}
	}
}
