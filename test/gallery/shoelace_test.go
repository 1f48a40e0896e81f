package gallery

var shoelace = library{
	name:   "shoelace",
	script: "shoelace.js",
	popups: map[string]string{
		"select": "role=combobox:Country",
		"menu":   "btn-move-to",
	},
	tasks: []task{
		{
			name: "select", page: "select",
			call: choose("role=combobox:Country", "Uruguay"),
			want: values{"country": "Uruguay"},
		},
		{
			name: "select with several values", page: "select",
			call: chooseAll("role=combobox:Skills", "Design", "Sales"),
			want: values{"skills": []string{"Design", "Sales"}},
		},
		{
			name: "fill a select and submit", page: "select",
			call: fillAndSubmit("inp-name", "Ada", "role=combobox:Country", "Peru"),
			want: values{"name": "Ada", "country": "Peru"}, submits: true,
		},
		{
			name: "switch and checkbox", page: "choices",
			call: fill("chk-alerts", true, "chk-accept-the-terms", true),
			want: values{"alerts": true, "terms": true},
		},
		{
			name: "radio in a slot", page: "choices",
			call: click("role=radio:Team"),
			want: values{"plan": "Team"},
		},
		{
			name: "radio button in a slot", page: "choices",
			call: fill("role=radio:Yearly", true),
			want: values{"period": "year"},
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
			name: "date", page: "numbers",
			call: typeIn("inp-start-date", "2031-03-04"),
			want: values{"start": "2031-03-04"},
		},
		{
			name: "tab", page: "sections",
			call: click("role=tab:Billing"),
			want: values{"tab": "billing"},
		},
		{
			name: "details", page: "sections",
			call: click("btn-shipping"),
			want: values{"shipping": true},
		},
		{
			name: "tree", page: "sections",
			call: choose("role=tree || role=treeitem:Europe", "Europe > France > Nice"),
			want: values{"place": "Nice"},
		},
		{
			name: "nested menu", page: "menu",
			call: choose("btn-move-to", "Europe > France > Nice"),
			want: values{"place": "Nice"},
		},
		{
			name: "icon button", page: "menu",
			call: click("role=button:gear"),
			want: values{"settings": true},
		},
		{
			name: "dialog", page: "dialog",
			call: click("btn-close"),
			want: values{"closed": "close-button"},
		},
	},
}
