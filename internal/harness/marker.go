package harness

// ExpectNoMore is Expect for a test that ends on something that must not happen. Expect would return before a wrong
// message could arrive, so this leaves the page for one that logs a marker, and waits for that too.
func (a *Agent) ExpectNoMore(messages ...string) {
	a.t.Helper()
	a.Open(`<script>note('the end')</script>`)
	a.Expect("the end", messages...)
}
