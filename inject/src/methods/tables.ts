import type { TableMethods } from "../protocol";
import { cellAt } from "../tables/cell";
import { findPager } from "../tables/pager";
import { Tables } from "../tables/tables";
import type { Services } from "./services";

export function tableMethods({ live, targets, hook, seen }: Services): TableMethods {
  const tables = new Tables(live, targets, hook);
  return {
    table: (request) => tables.open(request),
    startSweep: (request) => tables.startSweep(request),
    sweep: (waited) => tables.sweep.next(waited),
    holdSweep: (column) => tables.sweep.holdAt(column),
    endSweep: () => tables.endSweep(),
    describePager: ({ id }) => tables.describePager(id),
    findPager: (button) => {
      live.refresh();
      return findPager(live.model, button);
    },
    cell: (request) => cellAt(request, live, targets, seen),
  };
}
