// This browser's own characters, and which character its owner plays. Python writes the record.
import { keptByBrowser } from "./kept.js";

const record = keptByBrowser("party");

export const keptParty = () => record.read();

export function keepParty(party) {
  record.write(party);
  dispatchEvent(new Event("cc-party"));
}
