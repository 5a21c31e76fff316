// How messages travel between the GM and the players. relays.js has the other implementation.
import { storageName } from "../site.js";

/**
 * A transport has `send(message)`, `close()` and `up`, and may lose, repeat or reorder messages.
 * Its owner sets these three.
 */
export class Transport {
  /** Takes each message from the other side. */
  onMessage = () => {};
  /** A way has opened, so the other side may have missed something. */
  onConnect = () => {};
  /** What there is to say about the connection has changed. */
  onChange = () => {};
}

/** To the other windows of this browser. */
export class LocalTransport extends Transport {
  up = true;
  #channel = new BroadcastChannel(storageName("table"));
  #side;

  /** `side` is "gm" or "players". */
  constructor(side) {
    super();
    this.#side = side;
    this.#channel.onmessage = ({ data }) => data.side !== side && this.onMessage(data.message);
  }

  send(message) {
    this.#channel.postMessage({ side: this.#side, message });
  }

  close() {
    this.#channel.close();
  }
}
