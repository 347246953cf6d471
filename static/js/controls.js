// Small conveniences. Every page works without them.
(() => {
  const shortcuts = document.querySelectorAll("[data-shortcut]");
  const fieldOf = (shortcut) => document.getElementById(`field-${shortcut.name}`);

  function markShortcuts() {
    for (const shortcut of shortcuts) {
      shortcut.setAttribute("aria-pressed", fieldOf(shortcut).value.trim() === shortcut.value);
    }
  }

  for (const shortcut of shortcuts) {
    shortcut.type = "button";
    shortcut.addEventListener("click", () => {
      fieldOf(shortcut).value = shortcut.value;
      fieldOf(shortcut).dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
  document.addEventListener("input", markShortcuts);
  markShortcuts();

  document.addEventListener("keydown", (event) => {
    const roll = document.getElementById("roll");
    const inField = event.target.matches("#setup input[type=text]");
    if (event.key !== "Enter" || event.isComposing || !roll || !inField) return;
    event.preventDefault();
    if (!event.repeat) roll.click();
  });

  // A reply can arrive between the two halves of a double tap, and the second would be a new move.
  const DOUBLE_TAP_MS = 400;
  let lastMove = -Infinity;
  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-print]")) print();
    if (!event.target.closest("[data-once] button")) return;
    if (event.timeStamp - lastMove < DOUBLE_TAP_MS) event.preventDefault();
    else lastMove = event.timeStamp;
  });

  // The clipboard API needs HTTPS, which a site on the home network lacks.
  async function copy(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    const box = document.body.appendChild(Object.assign(document.createElement("input"), { value: text }));
    box.className = "unseen";
    box.focus({ preventScroll: true });
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    if (!copied) throw new Error("not copied");
  }

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-copy-link]");
    if (!button) return;
    button.setAttribute("aria-live", "polite");
    button.textContent = await copy(location.href).then(() => "Copied", () => "Copy the address bar");
    button.focus();
    setTimeout(() => (button.textContent = "Copy link"), 2500);
  });

  for (const time of document.querySelectorAll("time")) {
    const parts = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
    time.textContent = new Date(time.dateTime).toLocaleString([], parts);
  }
})();
