// A player's phone, or the table's screen. It loads no rules, Python or saves: it shows what the
// GM's page sends, and offers rolls.
import DOMPurify from "dompurify";
import { Idiomorph } from "idiomorph";
import { button, element } from "../element.js";
import { keptByBrowser, keptByTab } from "../kept.js";
import { keptParty } from "../party.js";
import { showAsks } from "./asks.js";
import { Follower } from "./follower.js";
import { readLink } from "./invitation.js";
import { RelayTransport } from "./relays.js";
import { LocalTransport } from "./transport.js";

// A view only shows things. The page's own policy also keeps it from loading any from elsewhere.
const ONLY_TO_SHOW = {
  FORBID_TAGS: [
    "style",
    "form",
    "input",
    "button",
    "select",
    "textarea",
    "img",
    "image",
    "audio",
    "video",
    "dialog",
  ],
  FORBID_ATTR: ["href", "xlink:href", "src", "srcset", "background"],
};

const status = document.querySelector("[role=status]");
const moved = document.querySelector("aside");
const main = document.querySelector("main");
const seats = document.querySelector("#seats");
const options = document.querySelector("#options");
const asks = document.querySelector("#asks");
const fields = new URLSearchParams(location.hash.slice(1));
const local = fields.has("chase");
// The table's screen is nobody's, whoever owns the browser.
const picks = local ? keptByTab("seats") : keptByBrowser("seats");
const dark = matchMedia("(prefers-color-scheme: dark)");
const drawn = new Map();
let transport;
let follower;

function say(state, words) {
  document.body.dataset.state = state;
  if (status.textContent !== words) status.textContent = words;
}

function wordsFor(state, view) {
  if (state === "replaced")
    return "The GM has replaced or ended this invitation. Ask for the new one.";
  if (state === "connecting") return "Connecting…";
  if (state === "live") return view.paused ? "The GM has paused sharing." : "Live";
  const lead = view?.html ? "Out of date. " : "";
  if (!transport.up)
    return `${lead}No relay answers. Check your connection; this page keeps trying.`;
  if (view?.closed) return `${lead}The GM has no chase open.`;
  if (local)
    return `${lead}Waiting for the GM. Open the tracker in another window of this browser.`;
  return `${lead}Waiting for the GM’s tracker. If it is open, ask whether the invitation was replaced.`;
}

function ifChanged(place, content, draw) {
  if (drawn.get(place) !== content) draw();
  drawn.set(place, content);
}

function fill(place, html) {
  ifChanged(place, html, () => {
    const clean = DOMPurify.sanitize(html, { ...ONLY_TO_SHOW, RETURN_DOM_FRAGMENT: true });
    Idiomorph.morph(place, [...clean.childNodes], { morphStyle: "innerHTML" });
  });
}

/** The latest pick that this chase has: a player may be a character in one and a ship in the next. */
function seatIn(all) {
  const wanted = [...(picks.read() ?? []), local ? null : keptParty()?.me];
  const named = (pick) => all.find(({ name }) => name.toLowerCase() === pick?.toLowerCase());
  return wanted.map(named).find(Boolean);
}

function showSeats(names, mine) {
  const choice = (name) => button(name, "", { "data-seat": name, "aria-pressed": name === mine });
  const question = element("h2", { class: "cc-title" }, mine ? "You are" : "Who are you?");
  ifChanged(seats, JSON.stringify([names, mine]), () =>
    Idiomorph.morph(seats, names.length ? [question, ...names.map(choice)] : [], {
      morphStyle: "innerHTML",
    }),
  );
}

function showScheme(scheme) {
  document.body.dataset.mdColorScheme = scheme ?? (dark.matches ? "slate" : "default");
}

function draw() {
  const { state, view } = follower;
  say(state, wordsFor(state, view));
  showScheme(view?.scheme);
  // The table's screen shows another chase only on request: the GM may be choosing what to hide.
  moved.hidden = !(local && view && view.chase !== fields.get("chase"));
  if (!moved.hidden) moved.querySelector("a").hash = `chase=${view.chase}`;
  const shown = (moved.hidden && view) || {};
  const seat = seatIn(shown.seats ?? []);
  if (shown.seats) follower.sit(seat?.name ?? "");
  showSeats(shown.seats?.map(({ name }) => name) ?? [], seat?.name);
  if (shown.html) fill(main, shown.html);
  else if (view?.paused || state === "replaced") fill(main, "<h1>Player view</h1>");
  fill(options, seat?.html ?? "");
  const mine = shown.asks?.filter(({ who }) => who === seat?.name || !who) ?? [];
  showAsks(asks, mine, follower);
}

seats.onclick = ({ target }) => {
  if (!target.dataset.seat) return;
  picks.write([...new Set([target.dataset.seat, ...(picks.read() ?? [])])]);
  draw();
};
addEventListener("hashchange", () => location.reload());
document.documentElement.classList.toggle("cc-table-screen", local);
showScheme();

const { key, relays, refusal } = local ? {} : readLink(fields);
if (refusal) say("refused", refusal);
else {
  transport = local
    ? new LocalTransport("players")
    : new RelayTransport("players", { key }, relays);
  // The key's second half is public, and differs for each invitation.
  follower = new Follower(transport, key?.slice(32) ?? "", draw);
  draw();
}
