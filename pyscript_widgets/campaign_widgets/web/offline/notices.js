// What the offline copy tells the reader, in the players' edition and in the sealed one.
import { button, element, onEachPage } from "../element.js";

export const notices = element("div", { class: "cc-toasts", role: "status" });

/** Makes room for notices, and keeps the line `status` at the foot of every page. */
export function showStatus(status) {
  document.body.append(notices);
  onEachPage(() => (document.querySelector(".md-copyright") ?? document.body).append(status));
}

export function offerReload(news, onReload) {
  const [reload, later] = [button("Reload", "cc-primary"), button("Later")];
  reload.onclick = onReload;
  later.onclick = () => notices.replaceChildren();
  const words = element("span", {}, news);
  notices.replaceChildren(element("p", { class: "cc-toast cc-update" }, words, reload, later));
}
