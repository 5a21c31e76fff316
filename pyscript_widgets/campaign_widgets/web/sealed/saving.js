// Stores a whole edition for offline use, and moves to a newer one only once that is whole.

/** Resolves when `index` is stored and in use. `report` is told how many files are left. */
export async function save(edition, held, index, report) {
  const names = [edition.name, edition.sharedCache, edition.notesCache];
  // Opened once, so that what is written after a Lock goes to a cache that is gone.
  const [own, shared, notes] = await Promise.all(names.map((name) => caches.open(name)));
  const listed = async (name) => [...(await edition.files(held, name)).values()];
  const files = (await listed(index)).filter(({ key }) => key);
  // A tab that is still open may need the scripts of the version that it opened with.
  const before = index === held.index ? held.previous : held.index;
  const kept = [...files, ...(before ? await listed(before).catch(() => []) : [])];

  // This note stops the players' service worker from tidying away what the edition shares.
  const borrowed = kept.filter(({ cacheName }) => cacheName === edition.sharedCache);
  const note = Object.fromEntries(borrowed.map(({ key }) => [key, key]));
  await notes.put(edition.note, new Response(JSON.stringify(note)));

  const stored = new Set([...(await own.keys()), ...(await shared.keys())].map(({ url }) => url));
  const wanted = files.filter(({ key }) => !stored.has(key));
  const queue = wanted.values();
  let left = wanted.length;
  let failure;
  const download = async () => {
    for (const file of queue) {
      report(left--);
      try {
        await (file.name ? own : shared).put(file.key, await edition.download(held, file));
      } catch (error) {
        failure = error;
      }
    }
  };
  await Promise.all([download(), download(), download()]);
  if (failure) throw failure;

  await edition.keyring.advance(held, index);
  const needed = new Set(kept.map(({ key }) => key));
  // The players' worker tidies its own cache, if this device has one.
  const tidied = await navigator.serviceWorker.getRegistration(edition.root);
  for (const cache of tidied?.scope === edition.root ? [own] : [own, shared]) {
    const spare = (await cache.keys()).filter(({ url }) => !needed.has(url));
    await Promise.all(spare.map((key) => cache.delete(key)));
  }
}
