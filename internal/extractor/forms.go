package extractor

import "agentweb/internal/wire"

const forms = "FormMethods"

// Reading and filling forms.
var (
	Forms = query[wire.Target, []wire.Form](forms, "forms")
	Field = query[wire.Target, wire.Field](forms, "field")
	// Accepted returns those of some values that a field's own rules allow.
	Accepted = query[wire.ValuesRequest, []string](forms, "accepted")
	// StartSetting gives the first step, and NextStep each further one. It is told whether the last one failed.
	StartSetting = query[wire.SetRequest, wire.Step](forms, "startSetting")
	NextStep     = query[bool, wire.Step](forms, "nextStep")
	// HasChanged reports whether a field no longer holds what it was set to.
	HasChanged = query[wire.Target, bool](forms, "hasChanged")
	Submission = query[wire.Target, wire.Submission](forms, "submission")
	// SubmittedBy describes the form that a gesture would submit, if any.
	SubmittedBy = query[wire.Gesture, string](forms, "submittedBy")
)
