package gallery

import "agentweb/internal/harness"

// task is the one call that an agent would try first, and what must follow from it.
type task struct {
	name string
	page string
	// given are calls that lead up to the task, such as opening a menu. Their failure is the task's.
	given []call
	call  call
	// want holds the application's values that must change. All others must stay.
	want values
	// submits says that the form must be sent, with the wanted values. Otherwise it must not be sent.
	submits bool
	// nearest is for a call that must be refused and change nothing: the option that the refusal must offer.
	nearest string
}

type values map[string]any

type call struct {
	tool string
	args []any
}

// with adds arguments, given as names and values in turn.
func (c call) with(pairs ...any) call {
	return call{c.tool, append(pairs, c.args...)}
}

func click(eid string) call { return call{"click", []any{"eid", eid}} }

func hover(eid string) call { return call{"hover", []any{"eid", eid}} }

func choose(eid, value string) call { return call{"select", []any{"eid", eid, "value", value}} }

func chooseAll(eid string, options ...string) call {
	return call{"select", []any{"eid", eid, "values", options}}
}

func typeIn(eid, text string) call { return call{"type", []any{"eid", eid, "text", text}} }

func replace(eid, text string) call { return typeIn(eid, text).with("clear", true) }

// fill takes ids and values in turn.
func fill(pairs ...any) call {
	var fields []any
	for i := 0; i < len(pairs); i += 2 {
		fields = append(fields, harness.Args("eid", pairs[i], "value", pairs[i+1]))
	}
	return call{"fill_form", []any{"fields", fields}}
}

func fillAndSubmit(pairs ...any) call { return fill(pairs...).with("submit", true) }

func drag(eid, to string) call { return call{"drag", []any{"eid", eid, "to_eid", to}} }

// upload takes the names of files or folders under testdata.
func upload(eid string, names ...string) call {
	var paths []string
	for _, name := range names {
		paths = append(paths, galleryPath("testdata", name))
	}
	return call{"upload", []any{"eid", eid, "paths", paths}}
}
