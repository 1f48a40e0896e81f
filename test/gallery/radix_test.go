package gallery

var radix = library{
	name:   "radix",
	script: "radix.jsx",
	popups: map[string]string{
		"select": "sel-country",
		"menu":   "btn-move-to",
	},
	tasks: []task{
		{
			name: "select far down", page: "select",
			call: choose("sel-country", "Uruguay"),
			want: values{"country": "Uruguay"},
		},
		{
			name: "select lacks the option", page: "select",
			call:    choose("sel-country", "Urugay"),
			nearest: "Uruguay",
		},
		{
			name: "fill a select and submit", page: "select",
			call: fillAndSubmit("inp-name", "Zoë", "sel-country", "Niger", "inp-notes", "Urgent"),
			want: values{"name": "Zoë", "country": "Niger", "notes": "Urgent"}, submits: true,
		},
		{
			name: "switch, checkbox and radio", page: "choices",
			call: fill("chk-alerts", true, "chk-accept-the-terms", true, "rad-team", true),
			want: values{"alerts": true, "terms": true, "plan": "Team"},
		},
		{
			name: "slider", page: "numbers",
			call: typeIn("role=slider:Volume", "65"),
			want: values{"volume": []int{65}},
		},
		{
			name: "range thumbs", page: "numbers",
			call: fill("role=slider:Minimum", 350, "role=slider:Maximum", 600),
			want: values{"price": []int{350, 600}},
		},
		{
			name: "one-time code", page: "numbers",
			call: fill("inp-character-of-6-1", "493817"),
			want: values{"code": "493817"},
		},
		{
			name: "tab", page: "sections",
			call: click("role=tab:Billing"),
			want: values{"tab": "billing"},
		},
		{
			name: "accordion", page: "sections",
			call: click("btn-shipping"),
			want: values{"panel": "shipping"},
		},
		{
			name: "nested menu", page: "menu",
			call: choose("btn-move-to", "Europe > France > Nice"),
			want: values{"place": "Nice"},
		},
		{
			name: "dialog", page: "dialog",
			call: click("btn-confirm"),
			want: values{"closed": true},
		},
	},
}
