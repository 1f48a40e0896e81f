package gallery

var mui = library{
	name:   "mui",
	script: "mui.jsx",
	popups: map[string]string{
		"autocomplete": "role=combobox:Country",
		"select":       "sel-teams",
		"dates":        "role=button:selected date",
		"menu":         "btn-actions",
		"dialog":       "sel-size",
	},
	tasks: []task{
		{
			name: "autocomplete", page: "autocomplete",
			call: choose("role=combobox:Country", "Germany"),
			want: values{"country": "Germany"},
		},
		{
			name: "autocomplete with a longer match first", page: "autocomplete",
			call: choose("role=combobox:Country", "Guinea"),
			want: values{"country": "Guinea"},
		},
		{
			name: "autocomplete by the start of a label", page: "autocomplete",
			call: choose("role=combobox:Dial code", "Germany"),
			want: values{"dial": "DE"},
		},
		{
			name: "autocomplete with several values", page: "autocomplete",
			call: chooseAll("role=combobox:Skills", "Design", "Sales"),
			want: values{"skills": []string{"Design", "Sales"}},
		},
		{
			name: "autocomplete lacks the option", page: "autocomplete",
			call:    choose("role=combobox:Country", "Germny"),
			nearest: "Germany",
		},
		{
			name: "fill an autocomplete", page: "autocomplete",
			call: fill("role=combobox:Country", "Germany"),
			want: values{"country": "Germany"},
		},
		{
			name: "fill autocompletes and submit", page: "autocomplete",
			call: fillAndSubmit(
				"inp-name", "Ada",
				"role=combobox:Country", "Peru",
				"role=combobox:Dial code", "Ghana +233",
				"inp-notes", "Urgent",
			),
			want: values{"name": "Ada", "country": "Peru", "dial": "GH", "notes": "Urgent"}, submits: true,
		},
		{
			name: "no submit without the option", page: "autocomplete",
			call:    fillAndSubmit("role=combobox:Country", "Germny"),
			nearest: "Germany",
		},
		{
			name: "options that load", page: "search",
			call: choose("role=combobox:City", "Lisbon"),
			want: values{"city": "Lisbon"},
		},
		{
			name: "select", page: "select",
			call: choose("sel-size", "Large"),
			want: values{"size": "Large"},
		},
		{
			name: "select with several values", page: "select",
			call: chooseAll("sel-teams", "Legal", "Sales"),
			want: values{"teams": []string{"Legal", "Sales"}},
		},
		{
			name: "segmented date", page: "dates",
			call: typeIn("inp-start-date || inp-month-start-date", "2031-03-04"),
			want: values{"start": "2031-03-04"},
		},
		{
			name: "segmented date with the day first", page: "dates",
			call: fill("inp-due-date || inp-day-due-date", "2031-03-04"),
			want: values{"due": "2031-03-04"},
		},
		{
			name: "segmented time", page: "dates",
			call: fill("inp-alarm || inp-hours-alarm", "14:30"),
			want: values{"alarm": "14:30"},
		},
		{
			name: "segmented date and time", page: "dates",
			call: fill("inp-meeting || inp-month-meeting", "2031-03-04T14:30"),
			want: values{"meeting": "2031-03-04T14:30"},
		},
		{
			name: "slider with a clipped input", page: "sliders",
			call: fill("role=slider:Volume", 65),
			want: values{"volume": 65},
		},
		{
			name: "range thumb", page: "sliders",
			call: fill("role=slider:Maximum price", 60),
			want: values{"price": []int{20, 60}},
		},
		{
			name: "rating", page: "sliders",
			call: click("rad-4-stars"),
			want: values{"rating": 4},
		},
		{
			name: "switch, checkbox and radio", page: "choices",
			call: fillAndSubmit("chk-alerts", true, "chk-newsletter", false, "rad-team", true),
			want: values{"alerts": true, "news": false, "plan": "Team"}, submits: true,
		},
		{
			name: "tab", page: "sections",
			call: click("role=tab:Billing"),
			want: values{"tab": "billing"},
		},
		{
			name: "accordion", page: "sections",
			call: click("btn-shipping"),
			want: values{"shipping": true},
		},
		{
			name: "tree branch", page: "sections",
			call: click("role=treeitem:Europe"),
			want: values{"expanded": []string{"Europe"}},
		},
		{
			name: "menu item", page: "menu",
			given: []call{click("btn-actions")},
			call:  click("role=menuitem:Archive"),
			want:  values{"action": "archive"},
		},
		{
			name: "select in a dialog", page: "dialog",
			call: choose("sel-size", "Medium"),
			want: values{"size": "Medium"},
		},
		{
			name: "upload", page: "upload",
			call: upload("inp-attach-receipt", "receipt.txt"),
			want: values{"files": []string{"receipt.txt"}},
		},
	},
}
