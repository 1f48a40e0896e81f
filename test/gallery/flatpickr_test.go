package gallery

var flatpickr = library{
	name:   "flatpickr",
	script: "flatpickr.js",
	popups: map[string]string{
		"calendar": "inp-start-date",
	},
	tasks: []task{
		{
			name: "date by calendar only", page: "calendar",
			call: fill("inp-start-date", "2031-03-04"),
			want: values{"dates": []string{"2031-03-04"}},
		},
		{
			name: "date in another format", page: "typed",
			call: replace("inp-due-date", "2031-03-04"),
			want: values{"dates": []string{"2031-03-04"}},
		},
		{
			name: "date range by calendar only", page: "range",
			call: fill("inp-stay", "2031-03-04/2031-03-09"),
			want: values{"dates": []string{"2031-03-04", "2031-03-09"}},
		},
	},
}
