package state

import "agentweb/internal/reply"

// markRepeatedAddresses leaves out the address of a link if the link before it, or one of its name, has given it.
// A link keeps its address where others of its name lead elsewhere.
func (v *View) markRepeatedAddresses(regions []*reply.Node) {
	given := map[string]bool{}
	for _, region := range regions {
		for _, line := range region.Children() {
			source, isLine := line.Source().(*Line)
			if !isLine {
				continue
			}
			labels := map[string]string{}
			for _, item := range WithIDs(source.Item) {
				labels[item.ID] = item.Text
			}
			last := ""
			line.Walk(func(link *reply.Node) {
				href, label := link.Value("href"), labels[link.Value("id")]
				if href == "" {
					return
				}
				if (href == last || given[label]) && label != "" && !v.isAmbiguous(label) {
					link.ImpliedAttrs("href")
				}
				last, given[label] = href, true
			})
		}
	}
}
