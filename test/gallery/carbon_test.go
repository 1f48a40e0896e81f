package gallery

var carbon = library{
	name:   "carbon",
	script: "carbon.jsx",
	popups: map[string]string{
		"select": "sel-skills",
		"values": "inp-start-date",
	},
	tasks: []task{
		{
			name: "fill a combobox and submit", page: "select",
			call: fillAndSubmit("role=combobox:Country", "Guinea", "inp-notes", "Urgent"),
			want: values{"country": "Guinea", "notes": "Urgent"}, submits: true,
		},
		{
			name: "combobox lacks the option", page: "select",
			call:    choose("role=combobox:Country", "Germny"),
			nearest: "Germany",
		},
		{
			name: "select by the start of a label", page: "select",
			call: choose("role=combobox:Dial code", "Germany"),
			want: values{"dial": "DE"},
		},
		{
			name: "select with several values", page: "select",
			call: chooseAll("role=combobox:Skills", "Design", "Sales"),
			want: values{"skills": []string{"Design", "Sales"}},
		},
		{
			name: "menu item", page: "select",
			given: []call{click("btn-actions")},
			call:  click("role=menuitem:Archive"),
			want:  values{"action": "archive"},
		},
		{
			name: "date in another format", page: "values",
			call: fill("inp-start-date", "2031-03-04"),
			want: values{"start": "2031-03-04"},
		},
		{
			name: "number and radio", page: "values",
			call: fillAndSubmit("inp-quantity", 12, "rad-team", true),
			want: values{"quantity": 12, "plan": "Team"}, submits: true,
		},
		{
			name: "slider", page: "values",
			call: fill("role=slider:Volume", 65),
			want: values{"volume": 65},
		},
		{
			name: "switch", page: "values",
			call: fill("role=checkbox:Alerts || role=switch:Alerts", true),
			want: values{"alerts": true},
		},
		{
			name: "upload", page: "values",
			call: upload("btn-add-file", "receipt.txt"),
			want: values{"files": []string{"receipt.txt"}},
		},
	},
}
