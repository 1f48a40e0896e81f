import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { app, columns, host, option, rows } from "./page.js";

ModuleRegistry.registerModules([AllCommunityModule]);
host.style.height = "600px";

const pinned = (x) => (x === 0 ? "left" : x === columns.length - 1 ? "right" : undefined);
const fromServer = {
  rowModelType: "infinite",
  datasource: {
    async getRows({ startRow, endRow, successCallback }) {
      await fetch("/slow?ms=150").then((answer) => answer.text());
      successCallback(rows.slice(startRow, endRow), endRow >= rows.length ? rows.length : -1);
    },
  },
};

createGrid(host, {
  columnDefs: columns.map(({ field, title }, x) => ({
    field,
    headerName: title,
    width: 130,
    pinned: pinned(x),
    editable: x > 0,
  })),
  ...(option("server") ? fromServer : { rowData: rows }),
});
app.cell = (y, x) => rows[y][columns[x].field];
