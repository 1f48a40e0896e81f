package gallery

import "strings"

var sortable = library{
	name:   "sortable",
	script: "sortable.js",
	tasks: []task{
		{
			name: "onto a neighbour", page: "list",
			call: drag("row-plan", "row-build"),
			want: values{"steps": []string{"Build", "Plan", "Test", "Ship"}},
		},
		{
			name: "after an item", page: "list",
			call: drag("row-plan", "row-test").with("position", "after"),
			want: values{"steps": []string{"Build", "Test", "Plan", "Ship"}},
		},
		{
			name: "before an item above", page: "list",
			call: drag("row-ship", "row-build").with("position", "before"),
			want: values{"steps": []string{"Plan", "Ship", "Build", "Test"}},
		},
		{
			name: "before an item below", page: "list",
			call: drag("row-plan", "row-ship").with("position", "before"),
			want: values{"steps": []string{"Build", "Test", "Plan", "Ship"}},
		},
		{
			name: "without native dragging", page: "pointer",
			call: drag("row-plan", "row-ship").with("position", "after"),
			want: values{"steps": []string{"Build", "Test", "Ship", "Plan"}},
		},
		{
			name: "by a handle", page: "handle",
			call: drag("row-plan", "row-build"),
			want: values{"steps": []string{"Build", "Plan", "Test", "Ship"}},
		},
		{
			name: "after holding", page: "hold",
			call: drag("row-plan", "row-build").with("hold_ms", 600),
			want: values{"steps": []string{"Build", "Plan", "Test", "Ship"}},
		},
		{
			name: "to an item out of view", page: "long",
			call: drag("text=Track A", "text=Track L").with("position", "after"),
			want: values{"tracks": strings.Split("BCDEFGHIJKLAMNOPQRST", "")},
		},
		{
			name: "into another list", page: "board",
			call: drag("row-plan", "row-ship").with("position", "before"),
			want: values{"todo": []string{"Build"}, "doing": []string{"Test", "Plan", "Ship"}},
		},
		{
			name: "into an empty list", page: "board",
			call: drag("row-ship", "css=#done"),
			want: values{"doing": []string{"Test"}, "done": []string{"Ship"}},
		},
	},
}
