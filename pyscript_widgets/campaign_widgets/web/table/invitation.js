// An invitation's link. Its key comes after the #, which a browser sends to no server.
import { publicRoot } from "../site.js";

export function linkFor(key) {
  const relays = RUNTIME.relays.map((address) => `&relay=${address}`).join("");
  // The key comes last, so a link that was cut short is known by it.
  return `${publicRoot}companion/player.html#${relays.slice(1)}&key=${key}`;
}

/** The key and the usable relays in a link's fields, or else `refusal`, which says what is wrong. */
export function readLink(fields) {
  const key = fields.get("key") ?? "";
  const relays = fields.getAll("relay").filter((address) => RUNTIME.relays.includes(address));
  if (!RUNTIME.relays.length) return { refusal: "This site has turned invitations off." };
  if (!/^[0-9a-f]{64}$/.test(key)) {
    return { refusal: "This link is incomplete. Ask the GM for it again, or scan their code." };
  }
  if (!relays.length) {
    return { refusal: "This link names no relay that this site lists. Ask the GM for it again." };
  }
  if (!isSecureContext) {
    return { refusal: "Joining needs a secure page. Open this link with https:// at its start." };
  }
  return { key, relays };
}
