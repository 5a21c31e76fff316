// The table's screen. It loads no rules, Python or saves: it shows what the GM's window sends.
import { channelFor, openings } from "./player-link.js";
import { Idiomorph } from "idiomorph";

const chase = location.hash.slice(1);
const channel = channelFor(chase);
const moved = document.querySelector("aside");

channel.onmessage = ({ data }) => {
  if (!data.html) return;
  moved.hidden = true;
  document.body.dataset.mdColorScheme = data.scheme;
  Idiomorph.morph(document.querySelector("main"), data.html, { morphStyle: "innerHTML" });
};
// Another chase is shown only on request: the GM may be preparing it, or choosing what to hide.
openings.onmessage = ({ data: opened }) => {
  moved.hidden = opened === chase;
  moved.querySelector("a").hash = opened;
  if (opened === chase) channel.postMessage({ watching: true });
};
addEventListener("hashchange", () => location.reload());
channel.postMessage({ watching: true });
