// The player's end of the conversation, which host.js describes.
import { keptByBrowser, keptByTab } from "../kept.js";
import { randomName } from "./envelope.js";

const TICK = 1000;
const HELLO_EVERY = 4000;
const LIVE_FOR = 11_000;
const FIRST_WAIT = 4000;

// A phone's steady clock stops while it sleeps, and this one can be put back.
const since = (time) => Math.abs(Date.now() - time);

export class Follower {
  /** The latest view that the GM is known to have sent. */
  view = null;
  seat = "";
  /** The dice offered for each ask, until the GM's view shows that they have arrived. */
  offers;
  #transport;
  #onChange;
  #room;
  #memory = keptByBrowser("following");
  #unsent = keptByTab("offers");
  #device = this.#memory.read()?.device ?? randomName();
  #visit = randomName();
  #count = 0;
  #term = "";
  #latest = 0;
  #replaced = false;
  #started = Date.now();
  #hellos = new Map();
  #saidHello = 0;
  #answered = { count: 0, at: 0 };

  /** `room` tells one invitation from another. A local window has none, and remembers nothing. */
  constructor(transport, room, onChange) {
    this.#transport = transport;
    this.#room = room;
    this.#onChange = onChange;
    const memory = this.#memory.read();
    if (memory?.room === room) [this.#latest, this.#replaced] = [memory.latest, memory.replaced];
    this.offers = new Map(this.#unsent.read() ?? []);
    if (this.#replaced) transport.close();
    transport.onMessage = (message) => this.#hear(message);
    transport.onConnect = () => this.#hello();
    transport.onChange = onChange;
    setInterval(() => this.#tick(), TICK);
    document.addEventListener("visibilitychange", () => this.#tick());
    this.#hello();
  }

  /** Live means that the GM has lately answered this very page, and its view is the latest. */
  get state() {
    if (this.#replaced) return "replaced";
    const current = this.view?.number === this.#latest && !this.view.closed;
    if (current && this.#transport.up && since(this.#answered.at) < LIVE_FOR) return "live";
    const waited = this.#answered.count || this.view?.closed || since(this.#started) > FIRST_WAIT;
    return waited ? "stale" : "connecting";
  }

  sit(seat) {
    if (seat === this.seat) return;
    this.seat = seat;
    this.#hello();
  }

  /** `faces` is null if the GM's page is to roll. */
  offer(ask, faces) {
    if (this.offers.has(ask)) return;
    this.offers.set(ask, faces);
    this.#unsent.write([...this.offers]);
    this.#sendOffers();
    this.#onChange();
  }

  #tick() {
    const behind = this.view?.number !== this.#latest && since(this.#answered.at) < LIVE_FOR;
    if (behind || since(this.#saidHello) >= HELLO_EVERY) this.#hello();
    if (this.state === "live") this.#sendOffers();
    this.#onChange();
  }

  #send(message) {
    if (!this.#transport.up || this.#replaced) return;
    this.#transport.send({
      ...message,
      visit: this.#visit,
      count: ++this.#count,
      term: this.#term,
    });
  }

  #hello() {
    this.#saidHello = Date.now();
    for (const [count, at] of this.#hellos) if (since(at) > LIVE_FOR) this.#hellos.delete(count);
    this.#hellos.set(this.#count + 1, this.#saidHello);
    const { seat, view } = this;
    this.#send({ kind: "hello", number: view?.number ?? 0, device: this.#device, seat });
  }

  #sendOffers() {
    for (const [ask, faces] of this.offers)
      this.#send({ kind: "offer", ask, faces, seat: this.seat });
  }

  #hear(message) {
    if (message.kind === "view") this.#see(message);
    if (message.kind === "answer") this.#noteAnswer(message);
    if (message.kind === "call") this.#hello();
    if (message.kind === "replaced") {
      [this.#replaced, this.view] = [true, null];
      this.#transport.close();
      this.#remember();
    }
    this.#onChange();
  }

  #see(view) {
    if (view.number < this.#latest || view.number === this.view?.number) return;
    [this.view, this.#latest] = [view, view.number];
    this.#remember();
    // A roll outlasts a pause, since the same ask may come back.
    if (!view.paused && !view.closed) {
      const awaited = (ask) => view.asks.some(({ id, filled }) => id === ask && !filled);
      this.offers = new Map([...this.offers].filter(([ask]) => awaited(ask)));
      this.#unsent.write([...this.offers]);
    }
    this.#join(view.term);
  }

  #noteAnswer({ visit, count, number, term }) {
    if (visit !== this.#visit || count <= this.#answered.count || !this.#hellos.has(count)) return;
    this.#answered = { count, at: this.#hellos.get(count) };
    this.#latest = Math.max(this.#latest, number);
    if (number === this.#latest) this.#join(term);
  }

  #join(term) {
    if (term === this.#term) return;
    this.#term = term;
    this.#hello();
    this.#sendOffers();
  }

  #remember() {
    if (!this.#room) return;
    this.#memory.write({
      room: this.#room,
      device: this.#device,
      latest: this.#latest,
      replaced: this.#replaced,
    });
  }
}
