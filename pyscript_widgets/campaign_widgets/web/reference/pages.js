// The site's other pages, for previews and for linked tables.

const MOST_PAGES = 16;
const pages = new Map();

async function load(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

export function page(address) {
  if (!pages.has(address)) {
    if (pages.size === MOST_PAGES) pages.delete(pages.keys().next().value);
    pages.set(address, load(address));
    pages.get(address).catch(() => pages.delete(address));
  }
  return pages.get(address);
}

/** Makes the addresses in a copy from that page hold on this one. */
export function rebase(copy, address) {
  for (const name of ["href", "src"]) {
    for (const part of copy.querySelectorAll(`[${name}]`)) {
      part.setAttribute(name, new URL(part.getAttribute(name), address));
    }
  }
}
