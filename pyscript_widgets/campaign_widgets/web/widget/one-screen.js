// A tracker in play is as tall as the screen. This keeps the two lined up.

/** Bring all of a tracker into view, if it is in play. */
export function showWhole(widget) {
  widget.querySelector(".cc-play")?.scrollIntoView({ block: "nearest" });
}

// A phone's keyboard covers the page without changing any CSS unit.
visualViewport.addEventListener("resize", () => {
  const widget = document.activeElement?.closest("companion-widget:has(.cc-play)");
  const { style } = document.documentElement;
  if (widget && document.activeElement.type === "text") {
    style.setProperty("--cc-visible", `${visualViewport.height * visualViewport.scale}px`);
    showWhole(widget);
  } else style.removeProperty("--cc-visible");
});
