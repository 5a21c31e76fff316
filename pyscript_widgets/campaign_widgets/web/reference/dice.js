// Dice in text, and Obsidian's `dice:` links to tables, roll with a tap.

import { element, onEachPage } from "../element.js";
import { draw, signed } from "./draw.js";
import { remember } from "./recent-rolls.js";
import { loadLinked, Tap } from "./table-results.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest(".cc-dice");
  if (!button) return;
  const link = button.closest(".cc-table-link")?.querySelector("a");
  if (link) {
    const tap = new Tap();
    const words = element("span", {}, ...(await tap.follow(link)));
    remember(words.textContent || "Nothing", tap.steps.join("; "), button);
    return;
  }
  const { total, how } = draw(JSON.parse(button.dataset.draw));
  const result = signed(total);
  remember(result, button.textContent + (how === result ? "" : `: ${how}`), button);
});

onEachPage(() => document.querySelectorAll("article .cc-table-link").forEach(loadLinked));
