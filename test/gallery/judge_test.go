package gallery

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"agentweb/internal/harness"
)

type outcome string

const (
	succeeded     outcome = "succeeded"
	failedOutLoud outcome = "failed out loud"
	silentlyWrong outcome = "silently wrong"
)

// lateness is how long an application may take to hold a value, once the reply is there and focus has left.
const lateness = 2 * time.Second

var (
	complaint  = regexp.MustCompile(`(?s)<failed [^>]*/>|<failed .*?</failed>`)
	falseAlarm = regexp.MustCompile(`<note[^>]*>[^<]*differs[^<]*</note>`)
)

// appState is what pages/app.js exposes.
type appState struct {
	Values values `json:"values"`
	Sent   values `json:"sent"`
}

// String gives equal states the same text, whatever Go types their values have.
func (s appState) String() string {
	text, _ := json.Marshal(s)
	return string(text)
}

func (v visitor) appState() (state appState) {
	v.read("({values: app.values, sent: app.sent})", &state)
	return state
}

// attempt does a task on a fresh page, and says how it went and why.
func (v visitor) attempt(task task) (outcome, string) {
	v.open(task.page)
	wanted := v.wantedAfter(task)
	for _, step := range task.given {
		if said := complaintIn(v.Call(step.tool, step.args...)); said != "" {
			return failedOutLoud, "before the call: " + said
		}
	}
	reply := v.Call(task.call.tool, task.call.args...)
	return judge(task, reply, v.stateAfterMovingOn(wanted), wanted)
}

// wantedAfter applies a task's changes to the present state.
func (v visitor) wantedAfter(task task) appState {
	before := v.appState()
	wanted := appState{Values: maps.Clone(before.Values)}
	maps.Copy(wanted.Values, task.want)
	if len(wanted.Values) != len(before.Values) {
		v.current.Fatalf("the task wants %v, but the page has only %v", task.want, before)
	}
	if task.submits {
		wanted.Sent = wanted.Values
	}
	if task.nearest == "" && wanted.String() == before.String() {
		v.current.Fatalf("the page starts as the task wants it: %v", before)
	}
	return wanted
}

func (v visitor) stateAfterMovingOn(wanted appState) appState {
	v.Eval(fmt.Sprintf("app.moveOn().then(() => app.reaches(%v, %d))", wanted, lateness.Milliseconds()))
	return v.appState()
}

func complaintIn(reply harness.Reply) string {
	if reply.Failed {
		return reply.Text
	}
	return complaint.FindString(reply.Text)
}

func judge(task task, reply harness.Reply, got, wanted appState) (outcome, string) {
	said := complaintIn(reply)
	right := got.String() == wanted.String()
	mustRefuse := task.nearest != ""
	switch {
	case said == "" && !right:
		return silentlyWrong, difference(got, wanted)
	case said == "" && mustRefuse:
		return silentlyWrong, "the call was not refused"
	case !right:
		return failedOutLoud, said + " " + difference(got, wanted)
	case mustRefuse && !strings.Contains(said, task.nearest):
		return failedOutLoud, "the refusal does not offer " + task.nearest + ": " + said
	case mustRefuse:
		return succeeded, ""
	case said != "":
		return failedOutLoud, "the state is right, but: " + said
	case falseAlarm.MatchString(reply.Text):
		return failedOutLoud, "nothing was lost, but: " + falseAlarm.FindString(reply.Text)
	}
	return succeeded, ""
}

func difference(got, wanted appState) string {
	var parts []string
	add := func(name string, got, wanted any) {
		gotText, _ := json.Marshal(got)
		wantedText, _ := json.Marshal(wanted)
		if string(gotText) != string(wantedText) {
			parts = append(parts, fmt.Sprintf("%s is %s, want %s", name, gotText, wantedText))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted.Values)) {
		add(name, got.Values[name], wanted.Values[name])
	}
	add("submitted", got.Sent != nil, wanted.Sent != nil)
	if len(parts) == 0 {
		add("sent", got.Sent, wanted.Sent)
	}
	return strings.Join(parts, "; ")
}
