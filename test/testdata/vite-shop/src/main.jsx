import { createRoot } from "react-dom/client";
import { Shop } from "./Shop.jsx";
import "./buttons.css";
import "./shop.css";

createRoot(document.getElementById("root")).render(<Shop />);
