/** The site's address. This file is published at ROOT/companion/VERSION/. */
export const root = new URL("../../", import.meta.url).href;

/** The players' site. It differs from `root` only in the sealed GM edition. */
export const publicRoot = root.replace(/\/companion\/gm\/$/, "/");

/** A prefix for storage names: an owner's GitHub Pages sites share an origin. Editions share it. */
export const scope = new URL(publicRoot).pathname;

/** The name of a stored value, a lock or a channel. `owner` is the path that it belongs to. */
export const storageName = (name, owner = scope) => `campaign-companion:${owner}:${name}`;
