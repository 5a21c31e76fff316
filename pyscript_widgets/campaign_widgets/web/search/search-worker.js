// Holds the index off the main thread, so that neither building nor searching it delays a key.

import { SearchIndex } from "./index.js";
import { rank } from "./ranking.js";
import { marked, snippet } from "./snippet.js";

const MOST_HITS = 20;
let index;

self.onmessage = ({ data: { file, query } }) => {
  try {
    index ??= new SearchIndex(JSON.parse(new TextDecoder().decode(file)));
    const { total, hits } = rank(index.matches(query), MOST_HITS);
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
