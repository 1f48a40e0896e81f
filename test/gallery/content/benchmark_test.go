package content

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"agentweb/internal/harness"
)

// BenchmarkWholeTable saves each grid, and checks the file. Its memory is the peak of the server's heap.
func BenchmarkWholeTable(b *testing.B) {
	for _, g := range grids[:4] {
		for _, g.rows = range []int{1000, 10_000} {
			b.Run(fmt.Sprint(g.page, g.rows), func(b *testing.B) {
				a := g.open(b)
				stop := watchHeap()
				b.ResetTimer()
				replies := saveInParts(a, g)
				b.StopTimer()
				b.ReportMetric(float64(stop())/(1<<20), "heap-MB")
				b.ReportMetric(float64(len(replies)), "calls")
				b.ReportMetric(float64(harness.Tokens(replies[0].Text)), "tokens")
				rows := savedRows(b, replies[0])
				for _, reply := range replies[1:] {
					rows = append(rows, savedRows(b, reply)[1:]...)
				}
				requireRows(b, rows, sourceRows(g.rows))
			})
		}
	}
}

// saveInParts goes on from where the time limit ends a call.
func saveInParts(a *harness.Agent, g grid) (replies []harness.Reply) {
	for offset := "0"; ; {
		reply := a.Do("get_table", "all", true, "next", g.next, "format", "csv", "path", "all.csv", "offset", offset, "timeout_ms", patience)
		if replies = append(replies, reply); strings.Contains(reply.Text, `complete="true"`) {
			return replies
		}
		offset = reply.Has(`ended="time"`).Match(`offset=(\d+)`)
	}
}

func watchHeap() (stop func() (peak uint64)) {
	runtime.GC()
	peaks := make(chan uint64)
	go func() {
		var peak uint64
		for stats := new(runtime.MemStats); ; {
			runtime.ReadMemStats(stats)
			peak = max(peak, stats.HeapAlloc)
			select {
			case peaks <- peak:
				return
			case <-time.After(100 * time.Millisecond):
			}
		}
	}()
	return func() uint64 { return <-peaks }
}
