package extractor

import "agentweb/internal/wire"

const tables = "TableMethods"

// Tables, grids and lists. The others work on the one that Table last answered with.
var (
	Table      = query[wire.TableRequest, wire.Table](tables, "table")
	StartSweep = command[wire.SweepRequest](tables, "startSweep")
	// Sweep takes one step. It is told whether a request was waited for since the last.
	Sweep = query[bool, wire.Swept](tables, "sweep")
	// HoldSweep makes EndSweep show the latest rows and a column, and not what showed at the start.
	HoldSweep     = command[int](tables, "holdSweep")
	EndSweep      = signal(tables, "endSweep")
	DescribePager = query[wire.Target, wire.PagerButton](tables, "describePager")
	FindPager     = query[wire.PagerButton, wire.PagerButton](tables, "findPager")
	Cell          = query[wire.CellRequest, wire.Item](tables, "cell")
)
