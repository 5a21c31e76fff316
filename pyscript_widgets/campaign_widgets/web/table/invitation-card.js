// What the GM sees of the invitation: <companion-invitation>, and <companion-presence> in the header.
import { Idiomorph } from "idiomorph";
import { encode } from "uqr";
import { button, element } from "../element.js";
import { linkFor } from "./invitation.js";

const RELAY_WORDS = { up: "connected", connecting: "connecting", down: "not answering" };
const RELAY_TONES = { up: "cc-good", connecting: "cc-neutral", down: "cc-bad" };
const QUESTIONS = {
  replace: ["Everyone will have to scan the new code.", "Replace it"],
  end: ["Everyone is shut out, and this browser stops using the relays.", "End it"],
};

let code = {};

/** The QR code as an SVG path, with one square for each dark module. */
function qrCode(link) {
  if (code.link !== link) {
    const { data, size } = encode(link, { border: 4 });
    const squares = data.flatMap((row, y) =>
      row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
    );
    code = {
      link,
      svg: `<svg viewBox="0 0 ${size} ${size}"><path d="${squares.join("")}"/></svg>`,
    };
  }
  const picture = element("div", { class: "cc-code", role: "img", "aria-label": "QR code" });
  picture.innerHTML = code.svg;
  return picture;
}

/** A few `words` for the header, their `tone`, and a `sentence` for the card. */
function standing({ invitation, relays, leading, present }) {
  const say = (words, tone, sentence) => ({ words, tone, sentence });
  if (relays.down) {
    const sentence = "No relay answers, so players cannot follow. Play on: they will catch up.";
    return say("No relay", "cc-bad", sentence);
  }
  if (!relays.up) return say("Connecting", "cc-neutral", "Connecting to the relays…");
  if (invitation.paused) return say("Paused", "cc-warn", "Sharing is paused. Players see nothing.");
  if (!leading) {
    return say("Other tab", "cc-warn", "Players follow another tab, until you use this one.");
  }
  if (relays.tooLarge) {
    return say("Not sent", "cc-bad", "This chase is too large to send to players.");
  }
  const count = element(
    "span",
    { class: "cc-phones" },
    `${present.length}`,
    element("span", {}, " connected"),
  );
  if (!present.length) return say(count, "cc-neutral", "Nobody has joined yet.");
  const names = present.filter(Boolean).sort();
  const watching = present.length - names.length;
  if (watching) names.push(`${watching} watching`);
  return say(count, "cc-good", `${count.textContent}: ${names.join(", ")}.`);
}

const stepButton = (label, step, style) => button(label, style, { "data-invitation": step });
const actions = (...parts) => element("div", { class: "cc-actions" }, ...parts);
const hint = (...words) => element("p", { class: "cc-hint" }, ...words);

function cardParts(sharing, { asking, copied }) {
  const { keys, paused } = sharing.invitation;
  const link = linkFor(keys.key);
  const { tone, sentence } = standing(sharing);
  const relays = [...sharing.relays.states].map(([address, state]) =>
    element(
      "li",
      {},
      element("span", {}, address),
      element("span", { class: `cc-badge ${RELAY_TONES[state]}` }, RELAY_WORDS[state]),
    ),
  );
  const [question, yes] = QUESTIONS[asking] ?? [];
  const onThisComputer = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(link).hostname);
  return [
    qrCode(link),
    element("p", { class: `cc-notice ${tone}`, "data-connected": "" }, sentence),
    actions(
      stepButton(copied ?? "Copy the link", "copy"),
      stepButton(paused ? "Resume sharing" : "Pause sharing", paused ? "resume" : "pause"),
    ),
    hint(
      "Anyone with the code or ",
      element(
        "a",
        { href: link, target: "_blank", rel: "noopener", "data-invite": "" },
        "this link",
      ),
      " sees whichever chase you have open, until you replace the invitation.",
      onThisComputer
        ? " It opens only on this computer: for phones, invite from the published site."
        : "",
      sharing.saved ? "" : " This browser cannot save it, so it ends when you leave this page.",
    ),
    hint("The players’ view travels, encrypted, through these relays:"),
    element("ul", { class: "cc-list" }, ...relays),
    question
      ? actions(
          element("p", {}, question),
          stepButton(yes, asking, "cc-danger"),
          stepButton("Keep it", "keep"),
        )
      : actions(
          stepButton("Replace the invitation", "ask-replace"),
          stepButton("End the invitation", "ask-end"),
        ),
  ];
}

/** Defines both elements. Returns the function that brings them up to date. */
export function showInvitation(sharing) {
  const drawn = new Map();
  let own = {};

  function draw(place) {
    const invited = sharing.relays && sharing.invitation.keys;
    const isCard = place.localName === "companion-invitation";
    const { words, tone, sentence } = invited ? standing(sharing) : {};
    const news = JSON.stringify(
      invited && isCard
        ? [sentence, [...sharing.relays.states], sharing.invitation, own]
        : sentence,
    );
    if (news === drawn.get(place)) return;
    drawn.set(place, news);
    if (!invited) place.replaceChildren();
    else if (isCard) Idiomorph.morph(place, cardParts(sharing, own), { morphStyle: "innerHTML" });
    else
      place.replaceChildren(element("span", { class: `cc-badge ${tone}`, title: sentence }, words));
  }

  function redraw() {
    for (const place of drawn.keys()) draw(place);
  }

  async function take(step) {
    own = step.startsWith("ask-") ? { asking: step.slice("ask-".length) } : {};
    if (step === "pause" || step === "resume") sharing.pause(step === "pause");
    if (step === "replace") await sharing.replace();
    if (step === "end") sharing.end();
    if (step === "copy") {
      own.copied = await navigator.clipboard.writeText(linkFor(sharing.invitation.keys.key)).then(
        () => "Link copied",
        () => "Copy it from the link below",
      );
    }
    redraw();
  }

  class Place extends HTMLElement {
    connectedCallback() {
      own = {};
      drawn.set(this, null);
      draw(this);
      this.onclick = ({ target }) => target.dataset.invitation && take(target.dataset.invitation);
    }

    disconnectedCallback() {
      drawn.delete(this);
    }
  }

  customElements.define("companion-invitation", class extends Place {});
  customElements.define("companion-presence", class extends Place {});
  // A player who has gone says nothing.
  setInterval(redraw, 2000);
  return redraw;
}
