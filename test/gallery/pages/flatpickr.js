import flatpickr from "flatpickr";
import theme from "flatpickr/dist/flatpickr.css";
import { addStyle, record } from "./app.js";
import { mount } from "./plain-form.js";

addStyle(theme);

function picker(label, options) {
  const start = () => {
    const recordDates = (dates) =>
      record(
        "dates",
        dates.map((date) => flatpickr.formatDate(date, "Y-m-d")),
      );
    // A typed date that is committed by a click elsewhere shows only in onClose.
    flatpickr("[name=dates]", { ...options, onReady: recordDates, onValueUpdate: recordDates, onClose: recordDates });
  };
  return { html: `<label>${label} <input name="dates"></label>`, start };
}

mount({
  // By default the field is read-only, so only the calendar sets it.
  calendar: picker("Start date", { defaultDate: "2030-11-20" }),
  typed: picker("Due date", { allowInput: true, dateFormat: "d.m.Y", defaultDate: "20.11.2030" }),
  range: picker("Stay", { mode: "range", defaultDate: ["2031-01-10", "2031-01-12"] }),
});
