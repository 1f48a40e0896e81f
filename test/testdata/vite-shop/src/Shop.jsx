import { useEffect, useState } from "react";
import { discounted, sortByPrice } from "./cart.ts";

const ITEMS = [
  { name: "Kettle", price: 40 },
  { name: "Teapot", price: 25 },
];

export function Shop() {
  const [items, setItems] = useState(ITEMS);
  const [total, setTotal] = useState(65);
  const [stock, setStock] = useState({});
  useEffect(() => {
    const socket = new WebSocket(`ws://${location.host}/stock`);
    socket.onmessage = ({ data }) => {
      const { item, left } = JSON.parse(data);
      setStock((known) => ({ ...known, [item]: left > 0 ? "in stock" : "sold out" }));
    };
    return () => socket.close();
  }, []);
  return (
    <main className="shop">
      <h1>Tea things</h1>
      <p className="banner">Free delivery this week</p>
      <ul>
        {items.map(({ name, price }) => (
          <li key={name}>
            {name}, ${price}, {stock[name]}
          </li>
        ))}
      </ul>
      <p>Total: ${total}</p>
      <div className="actions">
        <button type="button" onClick={() => setItems(sortByPrice(items))}>
          Sort
        </button>
        <button type="button" onClick={() => setTotal(discounted(total, "SPRING"))}>
          Apply coupon
        </button>
        <button type="button" className="primary">
          Pay
        </button>
      </div>
    </main>
  );
}
