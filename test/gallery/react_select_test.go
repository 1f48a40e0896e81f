package gallery

var reactSelect = library{
	name:   "react-select",
	script: "react-select.jsx",
	popups: map[string]string{
		"single":   "role=combobox:Country",
		"multiple": "role=combobox:Skills",
	},
	tasks: []task{
		{
			name: "select with a longer match first", page: "single",
			call: choose("role=combobox:Country", "Guinea"),
			want: values{"country": "Guinea"},
		},
		{
			name: "select without search", page: "single",
			call: choose("role=combobox:Dial code", "Germany"),
			want: values{"dial": "DE"},
		},
		{
			name: "select lacks the option", page: "single",
			call:    choose("role=combobox:Country", "Germny"),
			nearest: "Germany",
		},
		{
			name: "fill and submit", page: "single",
			call: fillAndSubmit("role=combobox:Country", "Peru", "inp-notes", "Urgent"),
			want: values{"country": "Peru", "notes": "Urgent"}, submits: true,
		},
		{
			name: "several values", page: "multiple",
			call: chooseAll("role=combobox:Skills", "Design", "Sales"),
			want: values{"skills": []string{"Design", "Sales"}},
		},
		{
			name: "several values replace the old", page: "multiple",
			call: chooseAll("role=combobox:Teams", "Design", "Sales"),
			want: values{"teams": []string{"Design", "Sales"}},
		},
		{
			name: "remove a value", page: "multiple",
			call: click("btn-remove-legal"),
			want: values{"teams": []string{}},
		},
		{
			name: "new tag", page: "multiple",
			call: typeIn("role=combobox:Tags", "urgent").with("submit", true),
			want: values{"tags": []string{"urgent"}},
		},
		{
			name: "options that load", page: "search",
			call: choose("role=combobox:City", "Bern"),
			want: values{"city": "Bern"},
		},
		{
			name: "fill with options that load", page: "search",
			call: fillAndSubmit("role=combobox:City", "Lisbon"),
			want: values{"city": "Lisbon"}, submits: true,
		},
	},
}
