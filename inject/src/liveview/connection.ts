// The socket to the server. It tries again after a loss, and keeps no input for later: that would land on another page.

import type { Gesture, Update } from "./messages";

const SESSION_ENDED = 4000;
// The server speaks every two seconds.
const SILENCE_MS = 6000;
const RETRY_MS = 1500;

export interface Listener {
  update(update: Update): void;
  picture(jpeg: Blob): void;
  lost(): void;
  ended(): void;
}

export class Connection {
  private socket: WebSocket | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly listener: Listener) {}

  open(): void {
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.socket = socket;
    this.expectWord();
    socket.onmessage = ({ data }: MessageEvent<string | Blob>): void => {
      this.expectWord();
      if (typeof data === "string") this.listener.update(JSON.parse(data));
      else this.listener.picture(data);
    };
    socket.onclose = ({ code }): void => {
      this.drop();
      if (code === SESSION_ENDED) this.listener.ended();
      else void this.retry();
    };
  }

  send(gesture: Gesture): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(gesture));
  }

  private expectWord(): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => {
      this.drop();
      void this.retry();
    }, SILENCE_MS);
  }

  private drop(): void {
    clearTimeout(this.watchdog);
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private async retry(): Promise<void> {
    this.listener.lost();
    const answer = await fetch(location.href, { signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => undefined);
    if (answer?.status === 404) this.listener.ended();
    else setTimeout(() => this.open(), RETRY_MS);
  }
}
