package extractor

import "agentweb/internal/wire"

const forms = "FormMethods"

// Reading and filling forms.
var (
	Forms = query[wire.Target, []wire.Form](forms, "forms")
	Field = query[wire.Target, wire.Field](forms, "field")
	// Accepted returns those of some values that a field's own rules allow.
	Accepted   = query[wire.ValuesRequest, []string](forms, "accepted")
	Choose     = query[wire.ChooseRequest, wire.Choice](forms, "choose")
	FillStep   = query[wire.ValuesRequest, wire.FillStep](forms, "fillStep")
	Submission = query[wire.Target, wire.Submission](forms, "submission")
	// SubmittedBy describes the form that a gesture would submit, if any.
	SubmittedBy = query[wire.Gesture, string](forms, "submittedBy")
)
