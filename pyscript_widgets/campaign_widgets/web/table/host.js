// The GM's end of the conversation, over either transport. follower.js is the player's.
//
//   GM      view      {number, ...}  Numbers only rise, so a player drops an old or repeated one.
//   GM      answer    {visit, count, number, term}  To one hello: which view is the latest.
//   player  hello     {visit, count, term, number, device, seat}  Every few seconds.
//   player  offer     {visit, count, term, ask, faces, seat}  Until a view shows it.
//
// A visit is one load of a player's page, and its counts only rise. A term is one spell of a tab as
// the host. Neither name is used twice, so a recording is worth nothing later, whatever clocks say.
import { keptByBrowser } from "../kept.js";
import { randomName } from "./envelope.js";

const PRESENT_FOR = 13_000;
const RESEND_GAP = 250;
const MOST_VISITS = 500;

const lastNumber = keptByBrowser("last-view");

/** The stored number outlasts a clock that is put back, and the clock a write that was lost. */
function nextNumber() {
  const number = Math.max(Number(lastNumber.read()) + 1, Date.now());
  lastNumber.write(number);
  return number;
}

const isName = (name) => typeof name === "string" && /^[0-9a-f]{16}$/.test(name);
const fit = (faces, { boxes, low, high }) =>
  Array.isArray(faces) &&
  faces.length === boxes &&
  faces.every((face) => Number.isInteger(face) && low <= face && face <= high);

export class Host {
  #transport;
  #onOffer;
  #term = "";
  #view = null;
  #shown = "";
  #resending = 0;
  #counts = new Map();
  #devices = new Map();

  constructor(transport, onOffer) {
    this.#transport = transport;
    this.#onOffer = onOffer;
    transport.onMessage = (message) => this.#hear(message);
    // A relay that has restarted has lost the view that it kept.
    transport.onConnect = () => this.#sendView();
  }

  /** The character of each connected player, or "" for one who has picked none. */
  get present() {
    return [...this.#devices.values()]
      .filter(({ at }) => performance.now() - at < PRESENT_FOR)
      .map(({ seat }) => this.#known(seat));
  }

  /** Show this to the players, and answer them from now on. */
  show(content) {
    const shown = JSON.stringify(content);
    if (shown === this.#shown) return;
    if (!this.#term) this.#newTerm();
    this.#shown = shown;
    this.#view = { ...content, kind: "view", number: nextNumber(), term: this.#term };
    this.#sendView();
  }

  /** Fall silent. If `closed`, no other tab is taking over, so the players are told. */
  stop(closed) {
    if (closed && this.#view) this.show({ ...JSON.parse(this.#shown), asks: [], closed });
    [this.#term, this.#shown, this.#view] = ["", "", null];
  }

  #newTerm() {
    this.#term = randomName();
    this.#counts.clear();
  }

  #sendView() {
    if (this.#view) this.#transport.send({ ...this.#view, term: this.#term });
  }

  #hear(message) {
    const { kind, visit, count, term } = message;
    if (!this.#view || !isName(visit) || !Number.isSafeInteger(count)) return;
    if (count <= (this.#counts.get(visit) ?? 0)) return;
    if (this.#counts.size >= MOST_VISITS) this.#newTerm();
    this.#counts.set(visit, count);
    const fresh = term === this.#term;
    if (kind === "hello") this.#answer(message, fresh);
    if (kind === "offer" && fresh) this.#consider(message);
  }

  #answer({ visit, count, number, device, seat }, fresh) {
    const latest = this.#view.number;
    // However many ask, and however often, the view goes out a few times a second at most.
    if (number !== latest && !this.#resending) {
      this.#sendView();
      this.#resending = setTimeout(() => {
        this.#resending = 0;
      }, RESEND_GAP);
    }
    this.#transport.send({ kind: "answer", visit, count, number: latest, term: this.#term });
    if (!fresh || !isName(device)) return;
    if (this.#devices.size >= MOST_VISITS) this.#devices.clear();
    this.#devices.set(device, { seat, at: performance.now() });
    this.#transport.onChange();
  }

  #consider({ ask, faces, seat }) {
    const awaited = this.#view.asks?.find(({ id, filled }) => id === ask && !filled);
    if (!awaited || !(faces === null || fit(faces, awaited))) return;
    this.#onOffer({ do: "offer", ask, faces, seat: awaited.who || this.#known(seat) });
  }

  /** No words of a player's own reach the GM's screen. */
  #known(seat) {
    return this.#view?.seats?.some(({ name }) => name === seat) ? seat : "";
  }
}
