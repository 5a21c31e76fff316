// Material moves between pages without a reload, which keeps Python warm, but only to addresses
// in the sitemap. This takes the clicks that it passes over: on another port or path, or with no
// `site_url`, that is all of them.
import { root } from "../site.js";

const pages = new Set();

fetch(new URL("companion/pages.json", root))
  .then((response) => response.json())
  .then((paths) => {
    for (const path of paths) pages.add(new URL(path, root).href);
  })
  .catch(() => {}); // Links then load as usual.

addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]");
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || event.defaultPrevented || modified || link.target || link.download) return;
  if (link.pathname === location.pathname || !pages.has(link.origin + link.pathname)) return;
  if (!window.location$) return;
  event.preventDefault();
  history.replaceState({ x: scrollX, y: scrollY }, "");
  history.pushState(null, "", link.href);
  window.location$.next(new URL(link.href));
});
