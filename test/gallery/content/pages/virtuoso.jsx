import { createRoot } from "react-dom/client";
import { TableVirtuoso } from "react-virtuoso";
import { columns, host, rows } from "./page.js";

createRoot(host).render(
  <TableVirtuoso
    style={{ height: 600, whiteSpace: "nowrap" }}
    data={rows}
    fixedHeaderContent={() => (
      <tr style={{ background: "#eee" }}>
        {columns.map(({ title }) => (
          <th key={title}>{title}</th>
        ))}
      </tr>
    )}
    itemContent={(_, row) => columns.map(({ field }) => <td key={field}>{row[field]}</td>)}
  />,
);
