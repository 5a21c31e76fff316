// "I am Aster": a rule shows that character's chances, looked up in tables that the build made.
import { element } from "../element.js";
import { keepParty, keptParty } from "../party.js";
import { root } from "../site.js";
import { signed } from "./draw.js";

let tables;

function load() {
  // A host's cache would otherwise show old chances beside a newly published rule.
  tables ??= fetch(new URL("companion/chances.json", root), { cache: "no-cache" })
    .then((response) => response.json())
    .catch(() => {
      tables = undefined; // The next page tries again.
    });
  return tables;
}

function row(check, skills) {
  const listed = check.keys.flatMap((keys) =>
    keys.filter((key) => Object.hasOwn(skills, key)).slice(0, 1),
  );
  const figure = listed.length ? Math.max(...listed.map((key) => skills[key])) : 0;
  const chance = check.chances[figure - check.from];
  if (!chance) return "";
  const shown = (check.pool || figure < 0 ? "" : "+") + signed(figure);
  const words = element("span", {}, `${check.label}: ${check.skill}\u00a0${shown}`);
  return element("li", {}, words, " ", element("b", {}, chance));
}

function picker(names, me) {
  const options = names.map((name) => new Option(name, name, false, name === me));
  const select = element("select", {}, new Option("Choose…", ""), ...options);
  select.addEventListener("change", () => keepParty({ ...keptParty(), me: select.value }));
  return element("label", {}, "I am ", select);
}

class Chances extends HTMLElement {
  #draw = async () => {
    const kept = keptParty();
    // With no characters, nothing is fetched.
    const site = "party" in this.dataset || kept?.lookup?.length ? await load() : null;
    const checks = site?.checks[this.dataset.rule];
    if (!checks) return this.replaceChildren();
    // Of two with one name, however it is spelled, the site's is used.
    const all = [...site.characters, ...(kept?.lookup ?? [])];
    const used = (one) => all.find(({ key }) => key === one?.key);
    const names = all.filter((one) => used(one) === one).map(({ name }) => name);
    const me = used(all.find(({ name }) => name === kept?.me));
    const hadFocus = this.contains(document.activeElement);
    const first = this.closest("article, dialog")?.querySelector("cc-chances") === this;
    const rows = me ? checks.map((check) => row(check, me.skills)) : [];
    this.replaceChildren(
      ...(me || first ? [picker(names, me?.name)] : []),
      ...(me ? [element("ul", {}, ...rows)] : []),
    );
    if (hadFocus) this.querySelector("select")?.focus();
  };

  connectedCallback() {
    addEventListener("cc-party", this.#draw);
    this.#draw();
  }

  disconnectedCallback() {
    removeEventListener("cc-party", this.#draw);
  }
}

customElements.define("cc-chances", Chances);
