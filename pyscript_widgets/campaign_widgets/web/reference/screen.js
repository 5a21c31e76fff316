// Printing the GM screen: the largest type at which it fits one page.

const SIZES = Array.from({ length: 17 }, (_, step) => 10 - step / 4); // In points, down to 6.
const PIXELS_PER_MM = 96 / 25.4;
const HEIGHT = 244 * PIXELS_PER_MM; // US Letter, the shorter paper, less margins and the title.
const SIZE_ON_SEVERAL_PAGES = 8;

const spills = (block) => block.scrollWidth > block.clientWidth + 1;

/** Sets the type, and gives each table the room it needs. Returns those that are still too wide. */
function arrange(screen, size) {
  const blocks = [...screen.children];
  screen.style.fontSize = `${size}pt`;
  for (const block of blocks) block.classList.remove("cc-across", "cc-runs-on");
  for (const block of blocks.filter(spills)) block.classList.add("cc-across");
  const tooWide = blocks.filter(spills);
  const long = blocks.filter((block) => block.offsetHeight > HEIGHT / 2);
  for (const block of long) block.classList.add("cc-runs-on");
  return tooWide;
}

window.addEventListener("beforeprint", () => {
  const screen = document.querySelector(".cc-screen");
  if (!screen) return;
  screen.classList.add("cc-on-paper");
  for (const table of screen.querySelectorAll("cc-table")) table.dataset.layout = "columns";
  if (SIZES.some((size) => !arrange(screen, size).length && screen.offsetHeight <= HEIGHT)) return;
  // Too much for one page at any size that can be read: it takes more pages instead.
  for (const block of arrange(screen, SIZE_ON_SEVERAL_PAGES)) {
    block.querySelector("cc-table").dataset.layout = "cards";
    block.classList.add("cc-runs-on");
  }
});

window.addEventListener("afterprint", () => {
  const screen = document.querySelector(".cc-screen");
  if (!screen) return;
  screen.classList.remove("cc-on-paper");
  screen.removeAttribute("style");
  for (const table of screen.querySelectorAll("cc-table")) table.fit();
});

document.addEventListener("click", (event) => {
  if (event.target.closest(".cc-print")) window.print();
});
