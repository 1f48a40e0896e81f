import { Calendar } from "fullcalendar";
import dayGrid from "fullcalendar/daygrid";
import skeleton from "fullcalendar/skeleton.css";
import classic from "fullcalendar/themes/classic";
import palette from "fullcalendar/themes/classic/palette.css";
import theme from "fullcalendar/themes/classic/theme.css";
import timeGrid from "fullcalendar/timegrid";
import { addStyle, host, option } from "./page.js";

addStyle(skeleton, theme, palette);
new Calendar(host, {
  plugins: [dayGrid, timeGrid, classic],
  initialView: option("view", "dayGridMonth"),
  initialDate: "2031-03-12",
  height: 650,
  eventClick: option("clickable") ? () => {} : undefined,
  events: [
    { title: "Dentist", start: "2031-03-11T09:00" },
    { title: "Review", start: "2031-03-13T10:00" },
    { title: "Trade fair", start: "2031-03-12", end: "2031-03-15" },
  ],
}).render();
