package gallery

var reactAria = library{
	name:   "react-aria",
	script: "react-aria.jsx",
	popups: map[string]string{
		"select": "role=button:Show suggestions",
		"dates":  "role=button:Calendar",
	},
	tasks: []task{
		{
			name: "combobox", page: "select",
			call: choose("role=combobox:Country", "Guinea"),
			want: values{"country": "Guinea"},
		},
		{
			name: "combobox lacks the option", page: "select",
			call:    choose("role=combobox:Country", "Germny"),
			nearest: "Germany",
		},
		{
			name: "select", page: "select",
			call: choose("role=button:Select an item", "Large"),
			want: values{"size": "Large"},
		},
		{
			name: "option of a list box", page: "select",
			call: click("role=option:Legal"),
			want: values{"skills": []string{"Legal"}},
		},
		{
			name: "fill a combobox and submit", page: "select",
			call: fillAndSubmit("role=combobox:Country", "Peru", "inp-notes", "Urgent"),
			want: values{"country": "Peru", "notes": "Urgent"}, submits: true,
		},
		{
			name: "segmented date", page: "dates",
			call: fill("inp-start-date || inp-month-start-date", "2031-03-04"),
			want: values{"start": "2031-03-04"},
		},
		{
			name: "segmented date range", page: "dates",
			call: fill("inp-stay || inp-month-start-date-stay", "2031-03-04/2031-03-09"),
			want: values{"stay": []string{"2031-03-04", "2031-03-09"}},
		},
		{
			name: "segmented time", page: "dates",
			call: typeIn("inp-alarm || inp-hour-alarm", "14:30"),
			want: values{"alarm": "14:30:00"},
		},
		{
			name: "formatted number", page: "numbers",
			call: fillAndSubmit("inp-price", 1250.5),
			want: values{"price": 1250.5}, submits: true,
		},
		{
			name: "slider with a clipped input", page: "numbers",
			call: fill("role=slider:Volume", 65),
			want: values{"volume": 65},
		},
		{
			name: "switch, checkbox and radio", page: "choices",
			call: fill("chk-alerts", true, "chk-accept-the-terms", true, "rad-team", true),
			want: values{"alerts": true, "terms": true, "plan": "Team"},
		},
		{
			name: "upload a folder", page: "choices",
			call: upload("btn-choose-a-folder", "scans"),
			want: values{"files": []string{"scans/back.txt", "scans/front.txt"}},
		},
	},
}
