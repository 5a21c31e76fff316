// Runs campaign_widgets.app: answers requests in order, and does long sums between them.
import { load } from "./boot.js";

const loading = load((progress) => postMessage({ progress }));
loading.catch(fail);

/** For this many milliseconds after a result, the page has the processor to draw it. */
const DRAWING = 40;

// A message to ourselves lets waiting requests in first, without a timer's 4 ms delay.
const pause = new MessageChannel();
let working = false;
let restUntil = 0;
let lull;

function fail(error) {
  // The last line of a traceback names the cause.
  if (error?.type) console.error(error.message);
  postMessage({ failure: `${error?.message ?? error}`.trim().split("\n").at(-1) });
}

function withApp(step) {
  return (event) => loading.then((app) => step(app, event?.data)).catch(fail);
}

function keepWorking() {
  clearTimeout(lull);
  if (!working) pause.port2.postMessage(null);
  working = true;
}

self.onmessage = withApp((app, { warm, request, urgent }) => {
  if (request === undefined) return app.warm(warm).destroy();
  postMessage({ reply: app.handle(request) });
  restUntil = performance.now() + (urgent ? 0 : DRAWING);
  keepWorking();
});

pause.port1.onmessage = withApp((app) => {
  working = false;
  if (performance.now() < restUntil) {
    lull = setTimeout(keepWorking, restUntil - performance.now());
    return;
  }
  const { patches, more } = JSON.parse(app.work());
  if (patches.length) {
    postMessage({ patches });
    restUntil = performance.now() + DRAWING;
  }
  if (more) keepWorking();
  else lull = setTimeout(warmAnother, 250);
});

// In a lull, the other widgets are imported one by one, so that their pages open at once.
const warmAnother = withApp((app) => {
  if (!app.kinds.length) return;
  app.warm(app.kinds.shift()).destroy();
  lull = setTimeout(warmAnother, 50);
});
