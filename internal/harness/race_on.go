//go:build race

package harness

// raceFlag builds the binary as the tests were built.
const raceFlag = "-race=true"

// Races says whether the race detector is on, which takes several times the memory.
const Races = true
