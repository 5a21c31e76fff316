// Where widgets cannot run, each says why. This file must itself run on very old browsers.
import { onEachPage } from "../element.js";

function findObstacle() {
  if (location.protocol === "file:") {
    return "This tool cannot run from a file on your device. Open the published site, or run mkdocs serve.";
  }
  // Of all that widgets use, these came last to Safari and to Firefox.
  if (!window.DecompressionStream || !CSS.supports("selector(:has(a))")) {
    return "This browser is too old to run this tool. It needs Safari or iOS 16.4, Chrome or Edge 112, or Firefox 121.";
  }
  if (!window.WebAssembly) {
    return "This tool needs WebAssembly, which is turned off in this browser. On an iPhone, iPad or Mac, turn off Lockdown Mode for this site.";
  }
}

/** Why widgets cannot run here, if they cannot. */
export const obstacle = findObstacle();

function explain(widget) {
  const fault = widget.querySelector(".cc-fault");
  fault.textContent = `${obstacle} What you see below is only an example.`;
  fault.hidden = false;
  // A changed figure must not sit beside the example's answer.
  for (const control of widget.querySelectorAll("input, select, textarea, button")) {
    control.disabled = true;
  }
}

if (obstacle) {
  window.earlyWorker?.terminate();
  onEachPage(() => document.querySelectorAll("companion-widget").forEach(explain));
}
