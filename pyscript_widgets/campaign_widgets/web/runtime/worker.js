// Runs campaign_widgets.app: answers requests in order, and does long sums between them.
import { load } from "./boot.js";

/** For this many milliseconds after a result, the page has the processor to draw it. */
const DRAWING = 40;

// A message to ourselves lets waiting requests in first, without a timer's 4 ms delay.
const pause = new MessageChannel();
const unwarmed = Object.keys(RUNTIME.kinds);
let loading;
let turn;
let answered = false;
let working = false;
let restUntil = 0;
let lull;

function fail(error) {
  // The last line of a traceback names the cause.
  if (error?.type) console.error(error.message);
  postMessage({ failure: `${error?.message ?? error}`.trim().split("\n").at(-1) });
}

/** Steps keep their order, even if one of them waits for a download. */
function withApp(step) {
  return (event) => {
    turn = Promise.all([loading, turn])
      .then(([app]) => step(app, event?.data))
      .catch(fail);
  };
}

function keepWorking() {
  clearTimeout(lull);
  if (!working) pause.port2.postMessage(null);
  working = true;
}

self.onmessage = (event) => {
  if (!loading) begin(event.data.kind);
  if (event.data.request) answer(event);
};

function begin(kind) {
  loading = load(kind, (progress) => answered || postMessage({ progress }));
  const started = loading.then(() => turn, fail);
  // sw.js stores no file while this is held. A page on plain http has neither it nor locks.
  navigator.locks?.request("companion:starting", { mode: "shared" }, () => started).catch(() => {});
}

const answer = withApp(async (app, { kind, request, urgent }) => {
  await app.addGame(RUNTIME.kinds[kind]);
  postMessage({ reply: await reply(app, request) });
  answered = true;
  restUntil = performance.now() + (urgent ? 0 : DRAWING);
  keepWorking();
});

/** A widget's rules may need a second game, as a check does among the rules of a pursuit. */
async function reply(app, request) {
  try {
    return app.handle(request);
  } catch (error) {
    if (error.type !== "GameNotHere") throw error;
    await app.addGame(error.message.trim().split(" ").at(-1));
    return reply(app, request);
  }
}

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
async function warmAnother() {
  if (!unwarmed.length) return;
  const [app, timer, [kind]] = [await loading, lull, unwarmed];
  // Without a connection, the widget in hand carries on.
  const arrived = await app.addGame(RUNTIME.kinds[kind]).then(
    () => true,
    () => false,
  );
  if (!arrived || working || lull !== timer) return;
  unwarmed.shift();
  withApp(() => app.warm(kind).destroy())();
  lull = setTimeout(warmAnother, 50);
}
