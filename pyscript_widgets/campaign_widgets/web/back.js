// Back closes a dialog. While one is open the page has a second entry in the history, which
// nothing else must hear of: Material would draw the page again, and scroll it.

const dialogs = [];
let covered; // The page's address, while it has that second entry.
let leaving = false; // The browser has been asked to drop the entry.
let followed; // A link that waits for that, so that Back from its page takes one press.

function keepInStep() {
  if (leaving) return;
  const open = dialogs.some((dialog) => dialog.open);
  if (open && !covered) {
    covered = location.href;
    history.pushState(history.state, "");
  } else if (!open && covered) {
    leaving = true;
    history.back();
  }
}

// The theme's main.html calls this first. The listener serves a campaign that has its own.
window.closeDialogs = (event) => {
  if (!covered) return;
  if (location.href === covered) event.stopImmediatePropagation();
  if (!leaving) for (const dialog of dialogs) dialog.close();
  const link = followed;
  [covered, followed, leaving] = [undefined, undefined, false];
  link?.click();
  keepInStep();
};
addEventListener("popstate", window.closeDialogs);

/** Makes Back close this dialog, as its links do. Returns the function that opens it. */
export function closedByBack(dialog) {
  dialogs.push(dialog);
  dialog.addEventListener("close", keepInStep);
  dialog.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target;
    if (!link || elsewhere || !covered) return;
    event.preventDefault();
    event.stopPropagation();
    followed = link;
    dialog.close();
    keepInStep();
  });
  return () => {
    if (!dialog.open) dialog.showModal();
    keepInStep();
  };
}
