// Serves a workload's pages on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** Gets the query or the posted form. */
type Handler = (values: URLSearchParams) => string;

export class Site {
  private readonly routes = new Map<string, Handler>();
  private readonly files = new Map<string, { type: string; body: Buffer }>();
  private readonly server = createServer(async (request, response) => {
    const url = new URL(request.url ?? "/", "http://127.0.0.1");
    const file = this.files.get(url.pathname);
    if (file)
      return void response.writeHead(200, { "content-type": file.type, "cache-control": "no-store" }).end(file.body);
    const handler = this.routes.get(url.pathname);
    if (!handler) return void response.writeHead(404).end();
    const posted = await text(request).catch(() => "");
    const body = handler(posted ? new URLSearchParams(posted) : url.searchParams);
    const type = url.pathname.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(200, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" }).end(body);
  });

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  /** Returns the address. */
  serve(path: string, content: string | Handler): string {
    this.routes.set(path, typeof content === "function" ? content : () => content);
    return this.addressOf(path);
  }

  /** Returns the address. Any query gets the same file. */
  serveFile(path: string, type: string, body: Buffer): string {
    this.files.set(path, { type, body });
    return this.addressOf(path);
  }

  private addressOf(path: string): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${path}`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }
}
