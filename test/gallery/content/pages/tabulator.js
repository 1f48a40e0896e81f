import { TabulatorFull } from "tabulator-tables";
import css from "tabulator-tables/dist/css/tabulator.css";
import { addStyle, app, columns, host, rows } from "./page.js";

addStyle(css);
const table = new TabulatorFull(host, {
  height: 600,
  data: rows,
  columns: columns.map(({ field, title }, x) => ({
    field,
    title,
    width: 130,
    frozen: x === 0,
    editor: x > 0 && "input",
  })),
});
app.cell = (y, x) => table.getData()[y][columns[x].field];
