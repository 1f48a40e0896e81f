package gallery

var mantine = library{
	name:   "mantine",
	script: "mantine.jsx",
	popups: map[string]string{
		"select": "role=combobox:Country",
		"dates":  "btn-due-date",
	},
	tasks: []task{
		{
			name: "select with search", page: "select",
			call: choose("role=combobox:Country", "Niger"),
			want: values{"country": "Niger"},
		},
		{
			name: "select the present value again", page: "select",
			call: fill("role=combobox:Country", "Angola", "inp-notes", "Urgent"),
			want: values{"notes": "Urgent"},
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
			name: "fill a select and submit", page: "select",
			call: fillAndSubmit("role=combobox:Country", "Peru", "inp-notes", "Urgent"),
			want: values{"country": "Peru", "notes": "Urgent"}, submits: true,
		},
		{
			name: "new tag", page: "select",
			call: typeIn("inp-tags", "urgent").with("submit", true),
			want: values{"tags": []string{"urgent"}},
		},
		{
			name: "date in another format", page: "dates",
			call: fill("inp-start-date", "2031-03-04"),
			want: values{"start": "2031-03-04"},
		},
		{
			name: "date by calendar only", page: "dates",
			call: fill("btn-due-date", "2031-03-04"),
			want: values{"due": "2031-03-04"},
		},
		{
			name: "date range by calendar only", page: "dates",
			call: fill("btn-stay", "2031-03-04/2031-03-09"),
			want: values{"stay": []string{"2031-03-04", "2031-03-09"}},
		},
		{
			name: "segmented time", page: "dates",
			call: fill("inp-alarm", "14:30"),
			want: values{"alarm": "14:30"},
		},
		{
			name: "formatted number", page: "numbers",
			call: fill("inp-price", 1250),
			want: values{"price": 1250},
		},
		{
			name: "slider", page: "numbers",
			call: fill("role=slider", 65),
			want: values{"volume": 65},
		},
		{
			name: "rating", page: "numbers",
			call: click("rad-4"),
			want: values{"rating": 4},
		},
		{
			name: "one-time code", page: "numbers",
			call: typeIn("css=.mantine-PinInput-pinInput:first-child input", "493817"),
			want: values{"code": "493817"},
		},
		{
			name: "switch, chip and segments", page: "choices",
			call: fill("chk-alerts", true, "chk-gift-wrap", true, "rad-team", true),
			want: values{"alerts": true, "gift": true, "plan": "Team"},
		},
		{
			name: "upload", page: "choices",
			call: upload("btn-receipt", "receipt.txt"),
			want: values{"receipt": "receipt.txt"},
		},
	},
}
