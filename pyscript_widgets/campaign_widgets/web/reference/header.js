// What Material's header lacks: our search button, and a menu that the keyboard can open.

import { element } from "../element.js";

const header = document.querySelector(".md-header__inner");
const search = element(
  "button",
  { type: "button", class: "cc-search-open", "aria-label": "Search", "aria-keyshortcuts": "/" },
  element("span", {}, "Search"),
  element("kbd", {}, "/"),
);
header?.insertBefore(search, header.querySelector(".md-header__source"));

const drawer = document.getElementById("__drawer");
const label = header?.querySelector("label[for=__drawer]");
if (label) {
  const menu = element(
    "button",
    { type: "button", class: label.className, for: "__drawer", "aria-label": "Menu" },
    ...label.children,
  );
  label.replaceWith(menu);
  const show = () => menu.setAttribute("aria-expanded", drawer.checked);
  show();
  drawer.addEventListener("change", show);
  menu.addEventListener("click", () => drawer.click());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !drawer.checked) return;
    drawer.click();
    menu.focus();
  });
}
