package gallery

var dndKit = library{
	name:   "dnd-kit",
	script: "dnd-kit.jsx",
	tasks: []task{
		{
			name: "onto an item", page: "list",
			call: drag("btn-plan", "btn-test"),
			want: values{"steps": []string{"Build", "Test", "Plan", "Ship"}},
		},
		{
			name: "after an item above", page: "list",
			call: drag("btn-ship", "btn-plan").with("position", "after"),
			want: values{"steps": []string{"Plan", "Ship", "Build", "Test"}},
		},
		{
			name: "by a handle", page: "handle",
			call: drag("row-plan", "row-test"),
			want: values{"steps": []string{"Build", "Test", "Plan", "Ship"}},
		},
		{
			name: "after holding", page: "hold",
			call: drag("btn-plan", "btn-test").with("hold_ms", 600),
			want: values{"steps": []string{"Build", "Test", "Plan", "Ship"}},
		},
	},
}
