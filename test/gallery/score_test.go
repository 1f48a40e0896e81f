package gallery

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
)

const requiredPercent = 95

func TestTasks(t *testing.T) { scoreTasks(t, libraries) }

func scoreTasks(t *testing.T, libraries []library) {
	total := &score{counts: map[outcome]int{}}
	// A cleanup runs once the parallel subtests have ended.
	t.Cleanup(func() { total.report(t) })
	for _, library := range libraries {
		t.Run(library.name, func(t *testing.T) {
			t.Parallel()
			v := newVisitor(t, library)
			for _, task := range library.tasks {
				v.run(t, task.name, func(t *testing.T) {
					outcome, reason := v.attempt(task)
					total.add(t.Name(), outcome, reason)
				})
			}
		})
	}
}

type score struct {
	mu       sync.Mutex
	counts   map[outcome]int
	failures []string
}

func (s *score) add(name string, result outcome, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.counts[result]++
	if result != succeeded {
		oneLine := strings.Join(strings.Fields(reason), " ")
		s.failures = append(s.failures, fmt.Sprintf("%s: %s: %.400s", name, result, oneLine))
	}
}

func (s *score) report(t *testing.T) {
	slices.Sort(s.failures)
	for _, failure := range s.failures {
		t.Log(failure)
	}
	good, loud, silent := s.counts[succeeded], s.counts[failedOutLoud], s.counts[silentlyWrong]
	t.Logf("%d %s, %d %s, %d %s", good, succeeded, loud, failedOutLoud, silent, silentlyWrong)
	if good*100 < (good+loud+silent)*requiredPercent {
		t.Errorf("fewer than %d%% of the tasks succeeded", requiredPercent)
	}
	if silent > 0 {
		t.Error("no task may be silently wrong")
	}
}
