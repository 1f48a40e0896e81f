// The rows of an xterm.js terminal, from its buffer. With a canvas or WebGL renderer there is no other text.

import type { Row, Terminal } from "../../editors/messages";

interface BufferLine {
  isWrapped: boolean;
  translateToString(trimRight: boolean, from?: number, to?: number): string;
}

interface Buffer {
  x: number;
  y: number;
  ybase: number;
  ydisp: number;
  lines: { length: number; get(row: number): BufferLine | undefined; onTrim(heard: (rows: number) => void): void };
}

/** The terminal's core. The public object around it is not kept by every page. */
export interface Xterm {
  element?: Element;
  rows: number;
  buffers: { active: Buffer; normal: Buffer };
}

export function xterm(core: Xterm): Terminal {
  const dropped = new WeakMap<Buffer, number>();
  const oldestOf = (buffer: Buffer): number => {
    if (!dropped.has(buffer)) {
      dropped.set(buffer, 0);
      // The screen of a program that has taken it keeps its numbers as it scrolls.
      if (buffer === core.buffers.normal) buffer.lines.onTrim((rows) => dropped.set(buffer, oldestOf(buffer) + rows));
    }
    return dropped.get(buffer) ?? 0;
  };
  return {
    screen() {
      const { active, normal } = core.buffers;
      const oldest = oldestOf(active);
      return {
        oldest,
        top: oldest + active.ybase,
        viewTop: oldest + active.ydisp,
        height: core.rows,
        cursorRow: oldest + active.ybase + active.y,
        lead: active.lines.get(active.ybase + active.y)?.translateToString(false, 0, active.x) ?? "",
        taken: active !== normal,
      };
    },
    rows(from, to) {
      const { active } = core.buffers;
      const rows: Row[] = [];
      for (
        let at = Math.max(0, from - oldestOf(active));
        at < Math.min(active.lines.length, to - oldestOf(active));
        at++
      ) {
        const line = active.lines.get(at);
        rows.push({ text: line?.translateToString(true) ?? "", wraps: line?.isWrapped ?? false });
      }
      return rows;
    },
  };
}
