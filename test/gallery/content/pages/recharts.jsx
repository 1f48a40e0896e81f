import { createRoot } from "react-dom/client";
import { Bar, BarChart, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import { host, option } from "./page.js";

const data = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"].map((month, i) => ({
  month,
  sales: 113 + i * 37,
  costs: 91 - i * 7,
}));
const [Chart, Series] = option("lines") ? [LineChart, Line] : [BarChart, Bar];

createRoot(host).render(
  <Chart width={700} height={350} data={data}>
    <XAxis dataKey="month" />
    <YAxis />
    <Tooltip />
    <Series dataKey="sales" isAnimationActive={false} />
    <Series dataKey="costs" isAnimationActive={false} />
  </Chart>,
);
