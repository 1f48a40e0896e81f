import IMask from "imask";
import { record } from "./app.js";
import { mount } from "./plain-form.js";

const masks = {
  phone: { mask: "(000) 000-0000" },
  card: { mask: "0000 0000 0000 0000" },
  serial: { mask: "aa-0000", lazy: false },
  amount: { mask: Number, thousandsSeparator: ",", radix: "." },
};

mount({
  masks: {
    html: `
      <label>Phone <input name="phone" type="tel"></label>
      <label>Loyalty number <input name="card"></label>
      <label>Serial <input name="serial"></label>
      <label>Amount <input name="amount"></label>`,
    start() {
      for (const [name, options] of Object.entries(masks)) {
        const mask = IMask(document.querySelector(`[name=${name}]`), options);
        record(name, mask.unmaskedValue);
        mask.on("accept", () => record(name, mask.unmaskedValue));
      }
    },
  },
});
