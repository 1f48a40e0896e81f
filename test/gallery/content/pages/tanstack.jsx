import { useVirtualizer, useWindowVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";
import { createRoot } from "react-dom/client";
import { columns, host, option, rows } from "./page.js";

const HEIGHT = 32;
const WIDTH = 130;

// No roles, and only a window of both rows and columns.
function Grid() {
  const port = useRef(null);
  const getScrollElement = () => port.current;
  const down = useVirtualizer({ count: rows.length, getScrollElement, estimateSize: () => HEIGHT, overscan: 3 });
  const across = useVirtualizer({
    count: columns.length,
    getScrollElement,
    estimateSize: () => WIDTH,
    horizontal: true,
  });
  const cells = (textOf) =>
    across.getVirtualItems().map(({ index, start }) => (
      <div key={index} style={{ position: "absolute", left: start, width: WIDTH, height: HEIGHT }}>
        {textOf(columns[index])}
      </div>
    ));
  const width = across.getTotalSize();
  return (
    <div ref={port} style={{ height: 600, overflow: "auto" }}>
      <div style={{ position: "sticky", top: 0, zIndex: 1, width, height: HEIGHT, background: "#eee" }}>
        {cells(({ title }) => title)}
      </div>
      <div style={{ position: "relative", width, height: down.getTotalSize() }}>
        {down.getVirtualItems().map(({ index, start }) => (
          <div key={index} style={{ position: "absolute", width, height: HEIGHT, transform: `translateY(${start}px)` }}>
            {cells(({ field }) => rows[index][field])}
          </div>
        ))}
      </div>
    </div>
  );
}

// The page itself scrolls, and each entry is measured only once it is drawn.
function Feed() {
  const down = useWindowVirtualizer({ count: rows.length, estimateSize: () => 50 });
  return (
    <div style={{ position: "relative", height: down.getTotalSize() }}>
      {down.getVirtualItems().map(({ index, start }) => (
        <div
          key={index}
          data-index={index}
          ref={down.measureElement}
          style={{ position: "absolute", paddingBottom: (index * 7) % 40, transform: `translateY(${start}px)` }}
        >
          {rows[index].c0}
        </div>
      ))}
    </div>
  );
}

createRoot(host).render(option("feed") ? <Feed /> : <Grid />);
