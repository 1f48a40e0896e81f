package profile

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"

	"agentweb/driver"
)

// event holds what a summary needs of Chrome's trace event format. Times are in microseconds.
type event struct {
	Name     string  `json:"name"`
	ID       any     `json:"id"`
	Process  int     `json:"pid"`
	Thread   int     `json:"tid"`
	Start    float64 `json:"ts"`
	Duration float64 `json:"dur"`
	Args     struct {
		Name  string          `json:"name"`
		Frame any             `json:"frame"`
		Data  json.RawMessage `json:"data"`
	} `json:"args"`
}

type thread struct{ process, id int }

func (e event) thread() thread { return thread{e.Process, e.Thread} }

// dataOf gives the zero value for data of another shape.
func dataOf[T any](e event) (data T) {
	_ = json.Unmarshal(e.Args.Data, &data)
	return data
}

// trace holds events by name, each list in the order of time.
type trace map[string][]event

func parseTrace(text []byte) (trace, error) {
	var file struct {
		Events []event `json:"traceEvents"`
	}
	if err := json.Unmarshal(text, &file); err != nil && len(file.Events) == 0 {
		return nil, err
	}
	slices.SortStableFunc(file.Events, func(a, b event) int { return cmp.Compare(a.Start, b.Start) })
	t := trace{}
	for _, e := range file.Events {
		t[e.Name] = append(t[e.Name], e)
	}
	return t, nil
}

// mainThreads are those that run the frames of the page.
func (t trace) mainThreads() map[thread]bool {
	type frame struct {
		Process int `json:"processId"`
	}
	var frames []frame
	for _, e := range t["TracingStartedInBrowser"] {
		frames = append(frames, dataOf[struct{ Frames []frame }](e).Frames...)
	}
	for _, e := range slices.Concat(t["FrameCommittedInBrowser"], t["ProcessReadyInBrowser"]) {
		frames = append(frames, dataOf[frame](e))
	}
	threads := map[thread]bool{}
	for _, e := range t["thread_name"] {
		if e.Args.Name == "CrRendererMain" && slices.Contains(frames, frame{e.Process}) {
			threads[e.thread()] = true
		}
	}
	return threads
}

// call is a node of the profiler's tree.
type call struct {
	driver.Position
	caller *call
	// isScript is false for the engine's own states, such as idling and collecting garbage.
	isScript bool
}

// sample is what a thread was running from one moment on.
type sample struct {
	start, duration float64
	call            *call
}

type profileChunk struct {
	StartTime  float64
	TimeDeltas []float64
	CPUProfile struct {
		Samples []int
		Nodes   []struct {
			ID, Parent int
			CallFrame  struct {
				FunctionName, URL        string
				ScriptID                 json.Number
				LineNumber, ColumnNumber int
			}
		}
	}
}

func (t trace) samplesOf(of thread) (samples []sample) {
	for _, profile := range t["Profile"] {
		if profile.thread() != of {
			continue
		}
		calls, now := map[int]*call{}, dataOf[profileChunk](profile).StartTime
		for _, e := range t["ProfileChunk"] {
			if e.Process != of.process || e.ID != profile.ID {
				continue
			}
			chunk := dataOf[profileChunk](e)
			for _, node := range chunk.CPUProfile.Nodes {
				f := node.CallFrame
				at := driver.Position{
					Function: f.FunctionName,
					URL:      f.URL,
					ScriptID: f.ScriptID.String(),
					Line:     f.LineNumber,
					Column:   f.ColumnNumber,
				}
				calls[node.ID] = &call{at, calls[node.Parent], at.ScriptID != "" && at.ScriptID != "0"}
			}
			for i, id := range chunk.CPUProfile.Samples[:min(len(chunk.CPUProfile.Samples), len(chunk.TimeDeltas))] {
				now += chunk.TimeDeltas[i]
				samples = append(samples, sample{start: now, call: calls[id]})
			}
		}
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.start, b.start) })
	for i := 1; i < len(samples); i++ {
		samples[i-1].duration = samples[i].start - samples[i-1].start
	}
	return samples
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// rewriteStrings changes only the texts of a trace, so that it stays one.
func rewriteStrings(text []byte, change func(string) string) []byte {
	done := map[string][]byte{}
	return jsonString.ReplaceAllFunc(text, func(quoted []byte) []byte {
		if known, isKnown := done[string(quoted)]; isKnown {
			return known
		}
		var plain string
		changed := quoted
		if json.Unmarshal(quoted, &plain) == nil {
			changed, _ = json.Marshal(change(plain)) // a string always can be
		}
		done[string(quoted)] = changed
		return changed
	})
}
