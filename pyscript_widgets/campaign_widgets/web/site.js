/** The site's address. This file is published at ROOT/companion/VERSION/. */
export const root = new URL("../../", import.meta.url).href;

/** A prefix for storage names: an owner's GitHub Pages sites all share one origin. */
export const scope = new URL(root).pathname;
