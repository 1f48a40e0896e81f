package gallery

var elementPlus = library{
	name:   "element-plus",
	script: "element-plus.js",
	popups: map[string]string{
		"select": "role=combobox:Market",
		"nested": "inp-destination",
		"dates":  "inp-due-date",
	},
	tasks: []task{
		{
			name: "select", page: "select",
			call: choose("role=combobox:Country", "Germany"),
			want: values{"country": "Germany"},
		},
		{
			name: "select beyond the drawn window", page: "select",
			call: choose("role=combobox:Market", "Uruguay"),
			want: values{"market": "Uruguay"},
		},
		{
			name: "select with several values", page: "select",
			call: chooseAll("role=combobox:Skills", "Design", "Sales"),
			want: values{"skills": []string{"Design", "Sales"}},
		},
		{
			name: "fill selects and submit", page: "select",
			call: fillAndSubmit(
				"role=combobox:Country", "Peru",
				"role=combobox:Market", "Austria",
				"inp-notes", "Urgent",
			),
			want: values{"country": "Peru", "market": "Austria", "notes": "Urgent"}, submits: true,
		},
		{
			name: "options that load", page: "search",
			call: choose("role=combobox:City", "Lisbon"),
			want: values{"city": "Lisbon"},
		},
		{
			name: "cascader", page: "nested",
			call: choose("inp-destination", "Europe > France > Nice"),
			want: values{"place": []string{"Europe", "France", "Nice"}},
		},
		{
			name: "tree select", page: "nested",
			call: choose("role=combobox:Office", "Europe > France > Nice"),
			want: values{"office": "Nice"},
		},
		{
			name: "date", page: "dates",
			call: fillAndSubmit("inp-start-date", "2031-03-04"),
			want: values{"start": "2031-03-04"}, submits: true,
		},
		{
			name: "date in another format", page: "dates",
			call: fill("inp-due-date", "2031-03-04"),
			want: values{"due": "2031-03-04"},
		},
		{
			name: "date range", page: "dates",
			call: fill("inp-stay", "2031-03-04/2031-03-09"),
			want: values{"stay": []string{"2031-03-04", "2031-03-09"}},
		},
		{
			name: "number", page: "numbers",
			call: replace("inp-quantity", "12"),
			want: values{"quantity": 12},
		},
		{
			name: "slider", page: "numbers",
			call: fill("role=slider:Volume", 65),
			want: values{"volume": 65},
		},
		{
			name: "rating", page: "numbers",
			call: fill("role=slider:Rating", 4),
			want: values{"rating": 4},
		},
		{
			name: "new tag", page: "numbers",
			call: fill("inp-tags", "urgent"),
			want: values{"tags": []string{"urgent"}},
		},
		{
			name: "switch, checkbox and radio", page: "choices",
			call: fill("chk-alerts", true, "chk-accept-the-terms", true, "rad-team", true),
			want: values{"alerts": true, "terms": true, "plan": "Team"},
		},
		{
			name: "menu that opens on hover", page: "menu",
			given: []call{hover("btn-actions")},
			call:  click("role=menuitem:Archive"),
			want:  values{"action": "archive"},
		},
	},
}
