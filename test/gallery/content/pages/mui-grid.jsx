import { DataGrid } from "@mui/x-data-grid";
import { createRoot } from "react-dom/client";
import { app, columns, host, rows } from "./page.js";

host.style.height = "600px";

// The free edition always has a pager, with at most 100 rows to a page.
createRoot(host).render(
  <DataGrid
    rows={rows}
    rowHeight={36}
    columns={columns.map(({ field, title }, x) => ({ field, headerName: title, width: 130, editable: x > 0 }))}
    processRowUpdate={(row) => {
      rows[row.id] = row;
      return row;
    }}
  />,
);
app.cell = (y, x) => rows[y][columns[x].field];
