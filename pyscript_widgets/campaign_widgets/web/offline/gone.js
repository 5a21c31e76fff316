// The stored copy of a site that has moved, been taken down or been replaced by another.
import { button, element } from "../element.js";
import { root, scope } from "../site.js";
import { notices } from "./notices.js";

/** Whether the server answers, and no longer has this site. An outage is no such answer. */
export async function isGone() {
  const answer = await fetch(`${root}sw.js`, { cache: "no-store", redirect: "manual" });
  // Some hosts answer every unknown address with their home page.
  const page = answer.ok && answer.headers.get("Content-Type")?.includes("html");
  return page || answer.type === "opaqueredirect" || [404, 410].includes(answer.status);
}

/** Saves belong to this address, so once it leads elsewhere only the copy can export them. */
async function hasSaves() {
  const { storage } = await import("../widget/storage.js");
  const records = await storage.read([["", "\uffff"]]);
  return Boolean(storage.trouble) || Object.keys(records).length > 0;
}

/** Drop the copy and show what the server has. If there are saves, ask first. */
export async function retire(registration) {
  const leave = async () => {
    await registration.unregister();
    const own = (await caches.keys()).filter((name) => name.startsWith(`companion:${scope}:`));
    await Promise.all(own.map((name) => caches.delete(name)));
    location.reload();
  };
  if (!(await hasSaves())) return leave();
  const news = element(
    "span",
    {},
    "This site has moved or been taken down, and you are reading an old copy. ",
    "Open each tracker and export the chases that you want to keep.",
  );
  const later = button("Stay", "cc-primary");
  const go = button("Leave the old copy");
  later.onclick = () => notices.replaceChildren();
  go.onclick = () =>
    confirm("Chases that you have not exported may be out of reach afterwards. Leave?") && leave();
  notices.replaceChildren(element("p", { class: "cc-toast cc-update cc-gone" }, news, later, go));
}
