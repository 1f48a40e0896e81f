package gallery

var imask = library{
	name:   "imask",
	script: "imask.js",
	tasks: []task{
		{
			name: "digits of a phone number", page: "masks",
			call: typeIn("inp-phone", "2025550143"),
			want: values{"phone": "2025550143"},
		},
		{
			name: "formatted phone number", page: "masks",
			call: fill("inp-phone", "(202) 555-0143"),
			want: values{"phone": "2025550143"},
		},
		{
			name: "mask that shows its blanks", page: "masks",
			call: typeIn("inp-serial", "XK-4821"),
			want: values{"serial": "XK4821"},
		},
		{
			name: "fill masks and submit", page: "masks",
			call: fillAndSubmit("inp-loyalty-number", "1234567812345678", "inp-amount", "12500.75"),
			want: values{"card": "1234567812345678", "amount": "12500.75"}, submits: true,
		},
	},
}
