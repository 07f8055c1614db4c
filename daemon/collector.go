package daemon

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// A collection costs by the bytes that hold pointers, and text and the index hold none. So garbage
	// may reach garbagePerScanned times those, but no more than gcPercent of all that is live.
	garbagePerScanned, gcPercent = 4, 40
	// leastGarbage is gathered before any collection, so that few prompts meet one.
	leastGarbage = 16 << 20
	// budget is what the runtime tries to stay within, by collecting and handing back sooner.
	budget = 150 << 20
)

// paceCollector keeps the process within its budget, or else near what it really holds.
var paceCollector = sync.OnceFunc(func() {
	followHeap([]metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}})
})

// followHeap runs again after each collection. A fixed limit would have the collector
// run without pause once an index outgrew it.
func followHeap(samples []metrics.Sample) {
	const smallest = 4 << 20 // which the runtime takes any heap to be
	metrics.Read(samples)
	live, scanned := max(smallest, int64(samples[0].Value.Uint64())), int64(samples[1].Value.Uint64())
	garbage := max(leastGarbage, min(live*gcPercent/100, garbagePerScanned*scanned))
	debug.SetGCPercent(int(max(1, 100*garbage/live)))
	debug.SetMemoryLimit(max(budget, live+garbage*3/2))
	runtime.AddCleanup(new(*byte), followHeap, samples)
}
