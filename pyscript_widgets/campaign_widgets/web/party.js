// This browser's own characters, and which character its owner plays. Python writes the record.
import { scope } from "./site.js";

const KEY = `campaign-companion:${scope}:party`;
let unsaved = null;

export function keptParty() {
  try {
    return unsaved ?? JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null; // Storage is blocked.
  }
}

export function keepParty(party) {
  try {
    localStorage.setItem(KEY, JSON.stringify(party));
    unsaved = null;
  } catch {
    unsaved = party; // Storage is blocked or full, so they last as long as the page.
  }
  dispatchEvent(new Event("cc-party"));
}
