// Printing the GM screen: the largest type at which it fits one page.

const SIZES = Array.from({ length: 17 }, (_, step) => 10 - step / 4); // In points, down to 6.
const PIXELS_PER_MM = 96 / 25.4;
const HEIGHT = 244 * PIXELS_PER_MM; // US Letter, the shorter paper, less margins and the title.

window.addEventListener("beforeprint", () => {
  const screen = document.querySelector(".cc-screen");
  if (!screen) return;
  screen.classList.add("cc-on-paper");
  for (const table of screen.querySelectorAll("cc-table")) table.dataset.layout = "columns";
  const fits = (size) => {
    screen.style.fontSize = `${size}pt`;
    const spills = [...screen.children].some((block) => block.scrollWidth > block.clientWidth + 1);
    return screen.offsetHeight <= HEIGHT && !spills;
  };
  // Too much for one page at any size that can be read: it takes more pages instead.
  if (!SIZES.some(fits)) screen.style.fontSize = "";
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
