package gallery

var ant = library{
	name:   "ant",
	script: "ant.jsx",
	popups: map[string]string{
		"select":      "role=combobox:Country",
		"cascader":    "role=combobox:Destination",
		"tree-select": "role=combobox:Office",
		"dates":       "inp-due-date",
		"menu":        "role=button:Move to",
	},
	tasks: []task{
		{
			name: "select", page: "select",
			call: choose("role=combobox:Country", "Austria"),
			want: values{"country": "Austria"},
		},
		{
			name: "select beyond the drawn window", page: "select",
			call: choose("role=combobox:Country", "Uruguay"),
			want: values{"country": "Uruguay"},
		},
		{
			name: "select with search", page: "select",
			call: choose("role=combobox:Market", "Guinea"),
			want: values{"market": "Guinea"},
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
			name: "select lacks the option", page: "select",
			call:    choose("role=combobox:Country", "Urugay"),
			nearest: "Uruguay",
		},
		{
			name: "new tags", page: "select",
			call: chooseAll("role=combobox:Tags", "urgent", "later"),
			want: values{"tags": []string{"urgent", "later"}},
		},
		{
			name: "fill a select", page: "select",
			call: fill("role=combobox:Market", "Peru"),
			want: values{"market": "Peru"},
		},
		{
			name: "fill selects and submit", page: "select",
			call: fillAndSubmit(
				"role=combobox:Country", "Brazil",
				"role=combobox:Market", "Peru",
				"role=combobox:Skills", []string{"Legal", "Sales"},
				"inp-notes", "Urgent",
			),
			want: values{
				"country": "Brazil", "market": "Peru", "skills": []string{"Legal", "Sales"}, "notes": "Urgent",
			},
			submits: true,
		},
		{
			name: "options that load", page: "search",
			call: choose("role=combobox:City", "Zürich"),
			want: values{"city": "Zürich"},
		},
		{
			name: "cascader", page: "cascader",
			call: choose("role=combobox:Destination", "Europe > France > Nice"),
			want: values{"place": []string{"Europe", "France", "Nice"}},
		},
		{
			name: "cascader lacks the leaf", page: "cascader",
			call:    choose("role=combobox:Destination", "Europe > France > Nica"),
			nearest: "Nice",
		},
		{
			name: "tree select", page: "tree-select",
			call: choose("role=combobox:Office", "Europe > France > Nice"),
			want: values{"office": "Nice"},
		},
		{
			name: "date", page: "dates",
			call: typeIn("inp-start-date", "2031-03-04"),
			want: values{"start": "2031-03-04"},
		},
		{
			name: "date in another format", page: "dates",
			call: fillAndSubmit("inp-due-date", "2031-03-04"),
			want: values{"due": "2031-03-04"}, submits: true,
		},
		{
			name: "date range", page: "dates",
			call: fill("inp-stay", "2031-03-04/2031-03-09"),
			want: values{"stay": []string{"2031-03-04", "2031-03-09"}},
		},
		{
			name: "time that must be confirmed", page: "dates",
			call: fill("inp-alarm", "14:30"),
			want: values{"alarm": "14:30"},
		},
		{
			name: "number", page: "numbers",
			call: fill("inp-quantity", 12),
			want: values{"quantity": 12},
		},
		{
			name: "slider", page: "numbers",
			call: fill("role=slider", 65),
			want: values{"volume": 65},
		},
		{
			name: "rating", page: "numbers",
			call: click("css=[role=radio][aria-posinset='4']"),
			want: values{"rating": 4},
		},
		{
			name: "one-time code", page: "numbers",
			call: typeIn("inp-character-of-6-1", "493817"),
			want: values{"code": "493817"},
		},
		{
			name: "switch, radio button and checkbox", page: "choices",
			call: fillAndSubmit("chk-alerts", true, "rad-team", true, "chk-accept-the-terms", true),
			want: values{"alerts": true, "plan": "Team", "terms": true}, submits: true,
		},
		{
			name: "tab", page: "sections",
			call: click("role=tab:Billing"),
			want: values{"tab": "Billing"},
		},
		{
			name: "accordion", page: "sections",
			call: click("btn-returns"),
			want: values{"panels": []string{"Returns"}},
		},
		{
			name: "tree checkbox", page: "sections",
			call: click("role=checkbox:Asia"),
			want: values{"checked": []string{"Asia", "Japan", "Kyoto", "Osaka"}},
		},
		{
			name: "nested menu", page: "menu",
			call: choose("role=button:Move to", "Europe > France > Nice"),
			want: values{"action": "Nice"},
		},
		{
			name: "icon button", page: "menu",
			call: click("role=button:Delete"),
			want: values{"action": "delete"},
		},
		{
			name: "dialog", page: "dialog",
			call: click("btn-ok"),
			want: values{"answer": "ok"},
		},
		{
			name: "upload by a button", page: "upload",
			call: upload("role=button:Attach", "receipt.txt"),
			want: values{"receipts": []string{"receipt.txt"}},
		},
		{
			name: "upload by a drop zone", page: "upload",
			call: upload("text=Drop scans here", "scans/front.txt", "scans/back.txt"),
			want: values{"scans": []string{"front.txt", "back.txt"}},
		},
	},
}
