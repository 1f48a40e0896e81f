// The cells of a table, a grid or a list of records.
import { Refused } from "../act/refusal";
import { cellsOf } from "../model/fold";
import type { Model } from "../model/model";
import { attributeOf, isBlock, isField, isThing, type Line, type Part } from "../model/parts";
import { isRecord } from "../model/subject";
import { squeeze } from "../page/text";
import { attribute, closest, contains } from "../page/tree";
import type { Table } from "../protocol";

const TABLES = "table,[role=table],[role=grid],[role=treegrid]";
const MAX_SPAN = 1000;

export function tableOf(model: Model, named: Element | undefined): Table {
  const tables = [...Map.groupBy(model.lines.filter(isRecord), containerOf)].sort((a, b) => b[1].length - a[1].length);
  const found = named
    ? (tables.find(([, rows]) => rows.some((row) => contains(row.block.element, named))) ??
      tables.find(([container]) => contains(named, container)))
    : tables[0];
  if (!found) throw new Refused("not_found", "There is no table, grid or repeated list there. Use read_page for text.");
  const [container, lines] = found;
  const rows = spread(lines);
  const headed = lines[0]?.head?.kind === "header";
  return {
    header: headed ? rows.shift() : undefined,
    rows,
    others: named ? [] : tables.slice(1, 9).map(([, other]) => other[0]?.head?.id ?? ""),
    declared: Math.max(0, Math.trunc(Number(attribute(container, "aria-rowcount")) || 0) - Number(headed)),
  };
}

function containerOf({ block }: Line): Element {
  const table = block.shape === "row" ? closest(block.element, (outer) => outer.matches(TABLES)) : null;
  return table ?? block.parent?.element ?? block.element;
}

function partText(part: Part): string {
  if (!isThing(part)) return part;
  if (part.tag === "chk" || part.tag === "rad") return attributeOf(part, "checked") || "false";
  return isField(part) ? attributeOf(part, "val") : (part.marked ?? part.label);
}

function lineText(line: Line): string {
  return squeeze((line.parts.length > 0 ? line.parts : line.head ? [line.head] : []).map(partText).join(""));
}

/** Repeats a cell in each column and row that it spans, so that columns line up. */
function spread(lines: Line[]): string[][] {
  const rows = lines.map((): string[] => []);
  lines.forEach((line, y) => {
    const row = rows[y] as string[];
    if (line.block.shape !== "row") {
      row.push(...lineText(line).split(" | "));
      return;
    }
    let x = 0;
    cellsOf(line.block).forEach((cell, i) => {
      const entry = line.block.content[i];
      const span = (name: string): number =>
        Math.min(MAX_SPAN, (entry && isBlock(entry) && Math.max(0, Number(attribute(entry.element, name)))) || 1);
      while (row[x] !== undefined) x++;
      const text = cell.map(lineText).join(" ");
      for (const covered of rows.slice(y, y + span("rowspan"))) {
        for (let column = x; column < x + span("colspan"); column++) covered[column] = text;
      }
    });
  });
  return rows.map((row) => Array.from(row, (cell) => cell ?? ""));
}
