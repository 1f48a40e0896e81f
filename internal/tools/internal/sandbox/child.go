package sandbox

import (
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

const (
	childVariable = "AGENTWEB_SCRIPT_PROCESS"
	exitMemory    = 3
	watchEvery    = 5 * time.Millisecond
	maxCallDepth  = 2000
	// maxArgsBytes is that of a request from a client.
	maxArgsBytes = 8 << 20
	scriptName   = "script.js"
)

//go:embed prelude.js
var prelude string

// The child is whatever program this package is part of, so that the Go API needs no second binary.
func init() {
	if os.Getenv(childVariable) != "" {
		serveParent()
		os.Exit(0)
	}
}

func serveParent() {
	go watchMemory()
	heard := make(chan json.RawMessage)
	go func() {
		// The input ends with the parent, even while the script is in a loop.
		defer os.Exit(1)
		for from := json.NewDecoder(os.Stdin); ; {
			var line json.RawMessage
			if from.Decode(&line) != nil {
				return
			}
			heard <- line
		}
	}()
	var script Script
	if json.Unmarshal(<-heard, &script) != nil {
		return
	}
	to := json.NewEncoder(os.Stdout)
	log := func(line string) { _ = to.Encode(message{Log: &line}) } // with the parent gone, this process is ending
	end := evaluate(script, log, func(tool, args string) (string, error) {
		call := Call{Tool: tool}
		if len(args) > maxArgsBytes || json.Unmarshal([]byte(args), &call.Args) != nil {
			return "", errors.New("a tool takes one object of up to 8 MB, as in click({eid: 'btn-save'})")
		}
		_ = to.Encode(message{Call: &call}) // as above
		return string(<-heard), nil
	})
	_ = to.Encode(message{End: &end}) // as above
}

func watchMemory() {
	// Garbage is collected before it could count.
	debug.SetMemoryLimit(MaxMemory * 3 / 4)
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(watchEvery) {
		if metrics.Read(heap); heap[0].Value.Uint64() > MaxMemory {
			os.Exit(exitMemory)
		}
	}
}

func evaluate(script Script, log func(string), call func(tool, args string) (string, error)) (end End) {
	vm := goja.New()
	// A comment that names a source map would have goja read that file.
	vm.SetParserOptions(parser.WithDisableSourceMaps)
	vm.SetMaxCallStackSize(maxCallDepth)
	var unhandled []*goja.Promise
	vm.SetPromiseRejectionTracker(func(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
		unhandled = slices.DeleteFunc(unhandled, func(other *goja.Promise) bool { return other == promise })
		if operation == goja.PromiseRejectionReject {
			unhandled = append(unhandled, promise)
		}
	})
	// The code starts on the first line, so that its line numbers hold.
	body, err := vm.RunScript(scriptName, "(async function () {"+script.Code+"\n})")
	if err != nil {
		return End{Thrown: err.Error(), Line: lineIn(err.Error())}
	}
	var run func(body goja.Value, setting string, call any, log func(string)) (goja.Value, error)
	if runner, err := vm.RunScript("prelude.js", prelude); err != nil || vm.ExportTo(runner, &run) != nil {
		return End{Thrown: "the script could not be set up"}
	}
	setting, _ := json.Marshal(Script{Tools: script.Tools, Params: script.Params}) // texts always encode
	result, err := run(body, string(setting), call, log)
	if _, tooDeep := errors.AsType[*goja.StackOverflowError](err); tooDeep {
		end.Thrown, end.Line = "calls are nested more than "+strconv.Itoa(maxCallDepth)+" deep", lineIn(err.Error())
		return end
	}
	if err != nil {
		end.Thrown = err.Error()
		return end
	}
	return ended(end, result.Export().(*goja.Promise), unhandled)
}

func ended(end End, promise *goja.Promise, unhandled []*goja.Promise) End {
	switch {
	case promise.State() == goja.PromiseStateRejected:
		return thrown(end, promise.Result())
	case len(unhandled) > 0:
		// A call that was not awaited has failed all the same.
		return thrown(end, unhandled[0].Result())
	case promise.State() == goja.PromiseStatePending:
		end.Thrown = "it awaits a promise that nothing will settle"
	case !goja.IsUndefined(promise.Result()):
		end.Value = promise.Result().String()
	}
	return end
}

func thrown(end End, value goja.Value) End {
	end.Thrown = value.String()
	if object, ok := value.(*goja.Object); ok {
		if stack := object.Get("stack"); stack != nil {
			end.Line = lineIn(stack.String())
		}
		if number := object.Get("call"); number != nil {
			end.Refusal = int(number.ToInteger())
		}
	}
	return end
}

var position = regexp.MustCompile(regexp.QuoteMeta(scriptName) + `:(?: Line )?(\d+)`)

func lineIn(text string) int {
	found := position.FindStringSubmatch(text)
	if found == nil {
		return 0
	}
	line, _ := strconv.Atoi(found[1]) // it is all digits
	return line
}
