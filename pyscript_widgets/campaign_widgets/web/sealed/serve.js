// The sealed edition's service worker. It decrypts each file as it is asked for, and stores nothing.
import { createPartialResponse } from "workbox-range-requests";
import { Edition } from "./edition.js";

const edition = new Edition(new URL("../../", self.registration.scope).href);

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(edition.home)) return;
  const answering = answer(request).catch(() => catchUp(request));
  event.respondWith(answering.catch(notSaved));
});

async function answer(request) {
  const held = await edition.keyring.read();
  const navigating = request.mode === "navigate";
  if (!held) return navigating ? Response.redirect(edition.unlockPage) : Response.error();
  const url = new URL(request.url);
  const path = pathOf(url);
  const files = await edition.files(held);
  if (files.has(`${path}/index.html`)) {
    url.pathname += "/";
    return Response.redirect(url);
  }
  let file = files.get(path);
  if (!file && held.previous && path.startsWith("companion/")) {
    file = (await edition.files(held, held.previous)).get(path);
  }
  if (!file) return plain(held, files.get("404.html"), 404);
  const response = await plain(held, file, 200);
  return request.headers.has("range") ? createPartialResponse(request, response) : response;
}

function pathOf({ pathname }) {
  const path = pathname.replace(/\/$/, "/index.html").slice(new URL(edition.home).pathname.length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path; // A stray % in an address names no file.
  }
}

/** A response of our own has no address, so a shared script still runs inside the edition. */
async function plain(held, file, status) {
  const headers = {
    "Content-Type": file.type.startsWith("text/") ? `${file.type}; charset=utf-8` : file.type,
    "Cache-Control": "no-store",
    "Referrer-Policy": "strict-origin",
  };
  return new Response((await edition.open(held, file)).body, { status, headers });
}

/** A file that was never stored may be gone from the host, which has a newer edition. */
async function catchUp(request) {
  const [held, latest] = [await edition.keyring.read(), await edition.latest()];
  if (latest.lock !== held.lock) return Response.redirect(edition.unlockPage);
  await edition.keyring.advance(held, latest.index);
  return answer(request);
}

function notSaved() {
  const page = `<!doctype html><html lang="en"><title>Not saved on this device</title>
    <meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
    <body style="font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 3rem auto; padding: 0 1rem">
    <h1>Not saved on this device</h1>
    <p>This part of the GM edition needs a connection the first time that you open it.
    <p><a href="">Try again</a> or <a href="${edition.home}">go to its home page</a>.`;
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(page, { status: 503, headers });
}
