package tools

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"agentweb/bridge"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/textfile"
	"agentweb/internal/tools/internal/steps"
)

const replayPatience = 5 * time.Second

type recordingArgs struct {
	acting
	Action string            `json:"action" required:"true" enum:"start stop list read replay export"`
	Source string            `json:"source" enum:"agent person"`
	Name   string            `json:"name" help:"or a path, to read, replay or export; stop with none discards"`
	Params map[string]string `json:"params" help:"name to value: on stop, typed values that become parameters; on replay, new values"`
}

func init() {
	declare(
		about{
			name:    "recording",
			help:    "Record your calls, or a person's clicks, as steps that replay with no model or export as a Playwright test.",
			effect:  changes,
			gateway: true,
			extra:   true,
		},
		func(ctx context.Context, c *call, a recordingArgs) (*reply.Node, error) {
			switch a.Action {
			case "start":
				return c.startRecording(ctx, a)
			case "stop":
				return c.stopRecording(a)
			case "list":
				return c.listRecordings(), nil
			case "read":
				return c.readRecording(ctx, a.Name)
			case "export":
				return c.exportRecording(ctx, a.Name)
			}
			return c.replay(ctx, a)
		},
	)
}

func (c *call) startRecording(ctx context.Context, a recordingArgs) (*reply.Node, error) {
	if c.recording.Load() != nil {
		return nil, fault.Invalid("A recording is running. Stop it first.")
	}
	r := &recording{}
	if url := c.session.CurrentURL(); url != "" {
		r.addDeed(bridge.Deed{Kind: "navigate", Values: []string{url}})
	}
	if a.Source == "person" {
		err := c.with(ctx, a.which(), func(p *bridge.Page) (err error) {
			r.stopWatching, err = p.WatchPerson(ctx, r.addDeed)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	c.recording.Store(r)
	const advice = "End it with action=stop and a name. A wait among the steps checks the outcome of each replay."
	return reply.Result("recording").Attr("state", "running").Say(reply.Plain(advice)), nil
}

func (c *call) recordingPath(name string) string {
	return filepath.Join(c.session.StoreDir("recordings"), name+".json")
}

func (c *call) stopRecording(a recordingArgs) (*reply.Node, error) {
	r, path := c.recording.Load(), c.recordingPath(a.Name)
	_, absent := os.Stat(path)
	switch {
	case r == nil:
		return nil, fault.Invalid("No recording is running. Use action=start.")
	case a.Name != "" && !textfile.IsPlainName(a.Name):
		return nil, fault.Invalid("Give a name of letters, digits, - and _. The recording goes on.")
	case absent == nil:
		return nil, fault.Invalid("A recording named %s exists, at %s. Give another name; this one goes on.", a.Name, path)
	}
	if r.stopWatching != nil {
		r.stopWatching()
	}
	file, locators, err := r.finish(c.session, a.Params)
	if a.Name == "" || len(file.Steps) == 0 {
		c.recording.Store(nil)
		return reply.Result("recording").Attr("state", "discarded").Int("steps", len(file.Steps)), nil
	}
	if err != nil {
		return nil, err
	}
	if err := file.Write(path); err != nil {
		return nil, fault.Invalid("The recording cannot be saved: %v. Its steps are kept; stop it again.", err)
	}
	c.recording.Store(nil)
	_ = textfile.WriteJSON(locatorsPath(path), locatorsFile{locatorsVersion, locators}) // an export says if it lacks them
	result := reply.Result("recording").Attr("state", "saved").Add(recordingLine(a.Name, path, file))
	if r.overflowed {
		result.Add(reply.Comment("Steps past the limit of %d are missing", steps.Max))
	}
	return result, nil
}

func recordingLine(name, path string, file steps.File) *reply.Node {
	names := slices.Sorted(maps.Keys(file.Params))
	for i, name := range names {
		if file.Params[name] == nil {
			names[i] += "*"
		}
	}
	line := reply.Leaf("recording", file.Description).Attr("name", name).Int("steps", len(file.Steps))
	return line.Attr("params", strings.Join(names, " ")).Attr("path", path)
}

func (c *call) listRecordings() *reply.Node {
	entries, _ := os.ReadDir(c.session.StoreDir("recordings")) // there is none until one is saved
	var lines []*reply.Node
	for _, entry := range entries {
		name, isJSON := strings.CutSuffix(entry.Name(), ".json")
		if !isJSON {
			continue
		}
		file, err := steps.Read(c.recordingPath(name))
		if err != nil {
			lines = append(lines, reply.Leaf("failed", err.Error()))
		} else {
			lines = append(lines, recordingLine(name, c.recordingPath(name), file))
		}
	}
	return reply.Result("recordings").Int("count", len(lines)).Add(lines...).Within(maxReply)
}

func (c *call) loadRecording(ctx context.Context, name string) (file steps.File, path string, err error) {
	path = c.recordingPath(name)
	if name == "" {
		return file, "", fault.Invalid("Give the name of a recording. action=list shows them.")
	} else if !textfile.IsPlainName(name) {
		if path, err = c.session.Readable(name, c.roots(ctx)); err != nil {
			return file, "", err
		}
	} else if _, err := os.Stat(path); err != nil {
		return file, "", fault.New(fault.NotFound, "There is no recording %s. The recordings are:", name).
			With(c.listRecordings())
	}
	if file, err = steps.Read(path); err != nil {
		return file, "", fault.Invalid("%v.", err)
	}
	return file, path, nil
}

func (c *call) readRecording(ctx context.Context, name string) (*reply.Node, error) {
	file, _, err := c.loadRecording(ctx, name)
	if err != nil {
		return nil, err
	}
	result := reply.Result("recording").Add(recordingLine(name, "", file))
	for i, step := range file.Steps {
		args, _ := json.Marshal(step.Args) // they came from JSON
		result.Add(reply.Leaf("step", string(args)).Int("n", i+1).Attr("tool", step.Tool))
	}
	return result.Within(maxReply), nil
}

func (c *call) replay(ctx context.Context, a recordingArgs) (*reply.Node, error) {
	file, _, err := c.loadRecording(ctx, a.Name)
	if err != nil {
		return nil, err
	}
	list, err := c.fillIn(file, a.Params)
	if err != nil {
		return nil, fault.Invalid("Nothing was run: %v. Give values in params.", err)
	}
	c.patience = replayPatience
	return c.batch(ctx, list, a.acting)
}

// fillIn gives the parameters their values. One that the file declares with no default is taken for a secret.
func (c *call) fillIn(file steps.File, values map[string]string) ([]steps.Step, error) {
	for name, value := range values {
		if usual, declared := file.Params[name]; declared && usual == nil && name != uploadParam {
			c.session.KeepSecret(value)
		}
	}
	return file.Fill(values, c.session.HasSecret)
}
