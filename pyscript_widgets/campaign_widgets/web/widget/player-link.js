// The GM's end of the player view. Only HTML that Python made for the players is ever sent.
import { scope } from "../site.js";

export const channelFor = (chase) => new BroadcastChannel(`campaign-companion:${scope}:${chase}`);

/** Carries the id of each chase that the GM opens, and nothing more. */
export const openings = channelFor("openings");

export class PlayerLink {
  /** The chase that a player window is following, if any. */
  watched = "";
  #chase = "";
  #channel = null;
  #onWatch;

  constructor(onWatch) {
    this.#onWatch = onWatch;
  }

  show(chase = "", html = "") {
    if (chase !== this.#chase) {
      this.#channel?.close();
      this.#chase = chase;
      this.#channel = chase ? channelFor(chase) : null;
      this.#channel?.addEventListener("message", ({ data }) => {
        if (!data.watching) return;
        this.watched = chase;
        this.#onWatch();
      });
      if (chase) openings.postMessage(chase);
    }
    const scheme = document.body.dataset.mdColorScheme;
    if (html) this.#channel.postMessage({ html, scheme });
  }

  open() {
    // With no opener, the new window has no way to reach into this one.
    open(new URL(`./player.html#${this.#chase}`, import.meta.url), "_blank", "popup,noopener");
  }
}
