// The transport to other devices: every message goes, sealed, through every MQTT relay at once.
import { root } from "../site.js";
import { envelopes, LIMITS, randomName } from "./envelope.js";
import { Transport } from "./transport.js";

const RETRY = { first: 1000, slowest: 8000 };
// After this long out of sight, a phone's sockets may be dead without saying so.
const SLEEP = 10_000;
const LONGEST_QUEUE = 200;
let attempts = 0;
let library;

function loadLibrary() {
  // A browser remembers a failed import, so each attempt has its own address.
  library ??= import(`${root}${RUNTIME.mqtt}#${attempts++}`).catch(() => {
    library = undefined;
  });
  return library;
}

export class RelayTransport extends Transport {
  /** For each address: "connecting", "up" or "down". */
  states;
  /** The latest view was more than players would accept. */
  tooLarge = false;
  #clients = new Map();
  #side;
  #other;
  #envelopes;
  #closing = new AbortController();
  // Sealing and opening take time, and must not change the order.
  #sending = Promise.resolve();
  #opening = Promise.resolve();
  #waiting = 0;

  /** `side` is "gm" or "players". An address that the site does not list is never used. */
  constructor(side, keys, addresses = RUNTIME.relays) {
    super();
    [this.#side, this.#other] = side === "gm" ? ["gm", "players"] : ["players", "gm"];
    const listed = RUNTIME.relays.filter((address) => addresses.includes(address));
    this.states = new Map(listed.map((address) => [address, "connecting"]));
    this.#envelopes = envelopes(keys);
    const { signal } = this.#closing;
    let hiddenAt = Date.now();
    const onVisibility = () => {
      if (document.hidden) hiddenAt = Date.now();
      else if (Math.abs(Date.now() - hiddenAt) > SLEEP) this.#connect();
    };
    document.addEventListener("visibilitychange", onVisibility, { signal });
    addEventListener("online", () => this.#connect(), { signal });
    this.#connect();
  }

  get up() {
    return [...this.states.values()].includes("up");
  }

  /** No relay is connected, and each has been tried. */
  get down() {
    return [...this.states.values()].every((state) => state === "down");
  }

  /** A relay keeps the latest view, for whoever comes late. */
  send(message) {
    this.#sending = this.#sending.then(async () => {
      const { seal, topic } = await this.#envelopes;
      const packet = await seal(this.#side, message);
      const [retain, tooLarge] = [message.kind === "view", packet.length > LIMITS[this.#side]];
      if (retain && tooLarge !== this.tooLarge) {
        this.tooLarge = tooLarge;
        this.onChange();
      }
      if (tooLarge) return;
      for (const client of this.#clients.values()) {
        if (client.connected) client.publish(topic(this.#side), packet, { retain });
      }
    });
  }

  /** Make one relay drop the view that it keeps, after all that was sent. True once it has. */
  async clear(address) {
    await this.#sending;
    const topic = (await this.#envelopes).topic(this.#side);
    const cleared = this.#clients.get(address)?.publishAsync(topic, "", { retain: true, qos: 1 });
    return Boolean(await cleared?.catch(() => false));
  }

  close() {
    this.#closing.abort();
    this.#disconnect();
  }

  #disconnect() {
    const clients = [...this.#clients.values()];
    this.#clients.clear();
    for (const client of clients) client.end(true);
  }

  async #connect() {
    const [mqtt, { topic }] = await Promise.all([loadLibrary(), this.#envelopes]);
    if (this.#closing.signal.aborted) return;
    this.#disconnect();
    for (const address of this.states.keys()) {
      if (mqtt) this.#clients.set(address, this.#client(mqtt.default, address, topic(this.#other)));
      this.#note(address, mqtt ? "connecting" : "down");
    }
    if (!mqtt) setTimeout(() => this.#clients.size || this.#connect(), RETRY.slowest);
  }

  #client(mqtt, address, topic) {
    const client = mqtt.connect(address, {
      clientId: `cc${randomName()}`,
      keepalive: 10,
      connectTimeout: 8000,
      reconnectPeriod: RETRY.first,
      reconnectOnConnackError: true,
      resubscribe: false,
      queueQoSZero: false,
      // A worker's timers keep a GM's hidden tab connected. The player's page may start no worker.
      timerVariant: this.#side === "gm" ? "worker" : "native",
    });
    const current = () => this.#clients.get(address) === client;
    client.on("connect", () =>
      client.subscribe(topic, (error) => {
        if (!current()) return;
        this.#note(address, error ? "down" : "up");
        if (error) return;
        client.options.reconnectPeriod = RETRY.first;
        this.onConnect(address);
      }),
    );
    client.on("reconnect", () => {
      client.options.reconnectPeriod = Math.min(
        client.options.reconnectPeriod * 1.2,
        RETRY.slowest,
      );
    });
    client.on("close", () => current() && this.#note(address, "down"));
    client.on("error", () => {}); // "close" follows, and the client tries again.
    client.on("message", (_, packet) => this.#receive(packet));
    return client;
  }

  #note(address, state) {
    if (this.states.get(address) === state) return;
    this.states.set(address, state);
    this.onChange();
  }

  #receive(packet) {
    if (this.#waiting >= LONGEST_QUEUE) return;
    this.#waiting++;
    this.#opening = this.#opening
      .then(async () => {
        const message = await (await this.#envelopes).open(this.#other, packet);
        this.#waiting--;
        if (message && !this.#closing.signal.aborted) this.onMessage(message);
      })
      .catch(reportError);
  }
}
