import { Table } from "antd";
import { createRoot } from "react-dom/client";
import { columns, host, option, rows } from "./page.js";

const fixed = (x) => (x === 0 ? "left" : x === columns.length - 1 ? "right" : undefined);
const paged = Boolean(option("paged"));

createRoot(host).render(
  <Table
    virtual={!paged}
    rowKey="id"
    size="small"
    dataSource={rows}
    pagination={paged && { pageSize: 50 }}
    scroll={{ x: columns.length * 130, y: 540 }}
    columns={columns.map(({ field, title }, x) => ({ dataIndex: field, title, width: 130, fixed: fixed(x) }))}
  />,
);
