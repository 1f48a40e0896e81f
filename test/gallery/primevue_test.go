package gallery

var primeVue = library{
	name:   "primevue",
	script: "primevue.js",
	popups: map[string]string{
		"select": "role=combobox:Country",
		"values": "inp-due-date",
	},
	tasks: []task{
		{
			name: "select beyond the drawn window", page: "select",
			call: choose("role=combobox:Country", "Uruguay"),
			want: values{"country": "Uruguay"},
		},
		{
			name: "select with several values", page: "select",
			call: chooseAll("role=combobox:Skills", "Design", "Sales"),
			want: values{"skills": []string{"Design", "Sales"}},
		},
		{
			name: "fill with options that load", page: "select",
			call: fillAndSubmit("role=combobox:City", "Lisbon", "inp-notes", "Urgent"),
			want: values{"city": "Lisbon", "notes": "Urgent"}, submits: true,
		},
		{
			name: "cascader", page: "select",
			call: choose("role=combobox:Destination", "Europe > France > Nice"),
			want: values{"place": "Nice"},
		},
		{
			name: "date in another format", page: "values",
			call: fill("inp-due-date", "2031-03-04"),
			want: values{"due": "2031-03-04"},
		},
		{
			name: "formatted number", page: "values",
			call: fill("inp-price", 1250.5),
			want: values{"price": 1250.5},
		},
		{
			name: "mask", page: "values",
			call: typeIn("inp-phone", "2025550143"),
			want: values{"phone": "(202) 555-0143"},
		},
		{
			name: "slider", page: "values",
			call: fill("role=slider:Volume", 65),
			want: values{"volume": 65},
		},
		{
			name: "one-time code", page: "values",
			call: typeIn("css=.p-inputotp-input:first-child", "493817"),
			want: values{"code": "493817"},
		},
		{
			name: "switch", page: "values",
			call: fill("chk-alerts", true),
			want: values{"alerts": true},
		},
	},
}
