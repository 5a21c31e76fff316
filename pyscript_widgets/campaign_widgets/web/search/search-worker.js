// Holds the index off the main thread, so that neither building nor searching it delays a key.

import { root } from "../site.js";
import { SearchIndex } from "./index.js";
import { rank } from "./ranking.js";
import { marked, snippet } from "./snippet.js";

const MOST_HITS = 20;

const indexed = fetch(new URL("companion/search.json", root), { priority: "low" })
  .then((response) => response.json())
  .then((file) => new SearchIndex(file));
indexed.catch(() => {}); // The first question is told.

self.onmessage = async ({ data: query }) => {
  try {
    const { total, hits } = rank((await indexed).matches(query), MOST_HITS);
    self.postMessage({
      query,
      total,
      hits: hits.map(({ record, terms }) => ({
        url: record.url,
        kind: record.kind,
        place: record.place,
        name: marked(record.name, terms),
        snippet: snippet(record, terms),
      })),
    });
  } catch {
    self.postMessage({ failed: true });
  }
};
