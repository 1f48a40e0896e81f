// A shop with five planted faults. A comment marks the line of each.
import { createHash } from "node:crypto";
import react from "@vitejs/plugin-react";

function sendStock(request, socket) {
  if (request.url !== "/stock") return;
  const key = `${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  const accept = createHash("sha1").update(key).digest("base64");
  socket.on("error", () => {});
  socket.write(
    `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
  );
  const stock = [
    { item: "Kettle", left: 12 },
    { item: "Teapot", left: -3 }, // fault: socket
  ];
  for (const text of stock.map((one) => JSON.stringify(one))) {
    socket.write(Buffer.concat([Buffer.from([0x81, text.length]), Buffer.from(text)]));
  }
}

export default {
  cacheDir: ".cache",
  plugins: [react(), { name: "stock", configureServer: (server) => void server.httpServer.on("upgrade", sendStock) }],
};
