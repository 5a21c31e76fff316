// A site's sealed edition on this device. Its files are stored as they came, encrypted.
// Those that players have too are kept once, in the cache of offline/sw.js and under its names.
import { unseal } from "./cipher.js";
import { Keyring } from "./keyring.js";

export class Edition {
  #indexes = new Map();

  /** `root` is the players' site. An owner's sites share an origin, so each name has its path. */
  constructor(root) {
    const { pathname } = new URL(root);
    this.root = root;
    this.home = `${root}companion/gm/`;
    this.unlockPage = `${root}companion/unlock/`;
    this.name = `campaign-companion-sealed:${pathname}`;
    this.sharedCache = `companion:${pathname}:files`;
    this.notesCache = `companion:${pathname}:versions`;
    this.note = `${root}?holder=sealed`;
    this.keyring = new Keyring(this.name);
  }

  /** The host's `{ lock, index }`, or null if it has no sealed edition. Rejects when offline. */
  async latest() {
    const answer = await fetch(`${this.root}companion/sealed/latest.json`, { cache: "no-store" });
    if (answer.status === 404) return null;
    const latest = await answer.json();
    if (!latest.lock || !latest.index) throw new Error(`the server answered ${answer.status}`);
    return latest;
  }

  /** Each file by its path. The first is the list itself, which has none. */
  async files(held, index = held.index) {
    if (!this.#indexes.has(index)) {
      const list = await (await this.open(held, this.#sealed(index))).json();
      const files = Object.entries({ "": { name: index }, ...list }).map(([path, file]) => {
        const place = file.name ? this.#sealed(file.name) : this.#shared(path, file.shared);
        return [path, { type: file.type, ...place }];
      });
      this.#indexes.set(index, new Map(files));
    }
    return this.#indexes.get(index);
  }

  #sealed(name) {
    const url = `${this.root}companion/sealed/${name}`;
    return { name, url, key: url, cacheName: this.name };
  }

  /** One that is not `listed` for offline use, such as a source map, has no key. */
  #shared(path, listed) {
    if (!listed) return { url: this.root + path.split("/").map(encodeURIComponent).join("/") };
    const url = new URL(listed.url, this.root).href;
    const key = listed.revision ? `${url}?__WB_REVISION__=${listed.revision}` : url;
    return { url, key, integrity: listed.integrity, cacheName: this.sharedCache };
  }

  /** A file's plain content. */
  async open(held, file) {
    const { key, cacheName, name } = file;
    const stored = key && (await caches.match(key, { cacheName, ignoreVary: true }));
    const response = stored ?? (await this.download(held, file));
    return name ? unseal(held.cipher, name, await response.arrayBuffer()) : response;
  }

  /** A file as the host has it, checked. The browser's own copy may be ten minutes old. */
  download(held, { url, name, integrity }) {
    const attempt = async (cache) => {
      const response = await fetch(url, { cache, integrity });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      if (name) await unseal(held.cipher, name, await response.clone().arrayBuffer());
      return response.redirected ? new Response(response.body, response) : response;
    };
    return attempt("default").catch(() => attempt("reload"));
  }

  /** Remove the key and the stored edition, and send each open tab `to` another page. */
  async lock(to) {
    await this.keyring.clear();
    new BroadcastChannel(this.name).postMessage({ leave: to });
    await caches.delete(this.name);
    const workers = await navigator.serviceWorker.getRegistrations();
    const worker = (address) => workers.find(({ scope }) => scope === address);
    if (worker(this.root)) await (await caches.open(this.notesCache)).delete(this.note);
    else await Promise.all([caches.delete(this.sharedCache), caches.delete(this.notesCache)]);
    await worker(this.home)?.unregister();
    this.forgetInputs();
  }

  /** What was typed on a page is kept under that page's address. */
  forgetInputs() {
    const { pathname } = new URL(this.home);
    for (const store of [localStorage, sessionStorage]) {
      for (const key of Object.keys(store)) if (key.includes(pathname)) store.removeItem(key);
    }
  }
}
