// The table's screen. It loads no rules, Python or saves: it shows what the GM's window sends.
import { channelFor } from "./player-link.js";
import { Idiomorph } from "idiomorph";

const channel = channelFor(location.hash.slice(1));
channel.onmessage = ({ data }) => {
  if (data.anyone) channel.postMessage({ watching: true });
  if (!data.html) return;
  document.body.dataset.mdColorScheme = data.scheme;
  Idiomorph.morph(document.querySelector("main"), data.html, { morphStyle: "innerHTML" });
};
channel.postMessage({ watching: true });
