//go:build race

package harness

// raceFlag builds the binary as the tests were built.
const raceFlag = "-race=true"
