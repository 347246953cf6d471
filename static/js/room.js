// Keeps a room's page, or its strip on another page, up with the news, and sends the room's taps.
//
// One request is on its way at a time, so replies come in order. A tap carries a stamp of its own, and is sent again
// until it is answered: the server counts it once.
(() => {
  const part = document.querySelector("[data-polls]");
  const isRoom = part.id === "room";
  const trouble = document.getElementById("trouble");
  const OFFLINE = "No connection. This page will catch up.";
  const TIMEOUT_MS = 8000;

  const taps = []; // not yet answered, the oldest first
  let opened = part.dataset.open ?? ""; // the creature that was chosen
  let isOutdated = false; // whatever the news
  let newsAt = performance.now();
  let wake = () => {};

  // Showing a reply

  const isTyped = (control) => control.value !== control.defaultValue;
  const isTicked = (control) => ["checkbox", "radio"].includes(control.type);

  // The news must not undo what the hand has done.
  function carryOver(fresh) {
    for (const control of part.querySelectorAll("input[id], textarea, select")) {
      const twin = fresh.querySelector(`[id="${control.id}"]`);
      if (!twin) continue;
      if (control.type === "radio") twin.checked ||= control.checked;
      else if (isTicked(control)) twin.checked = control.checked;
      else if (control.type === "select-one" || isTyped(control)) twin.value = control.value;
    }
    for (const shown of part.querySelectorAll("form[id] > .refusal")) {
      const twin = fresh.querySelector(`[id="${shown.parentElement.id}"] > .refusal`);
      if (twin) twin.textContent = shown.textContent;
    }
  }

  function show(reply) {
    const fresh = reply.getElementById(part.id);
    if (!fresh) return part.remove(); // the rolls are no longer shared
    if (fresh.dataset.role !== part.dataset.role) return location.replace(part.dataset.polls);
    const [target] = [...part.querySelectorAll("[name=target]:checked")];
    carryOver(fresh);
    const lastRoll = part.querySelector("#latest > div")?.id;
    const trayClasses = part.querySelector("#latest")?.className;
    part.dataset.last = fresh.dataset.last;
    const changed = "onlyRolls" in fresh.dataset ? [...fresh.children] : [fresh];
    for (const each of changed) morph(document.getElementById(each.id), each);
    if (isRoom) showDice(lastRoll, trayClasses);
    if (target?.isConnected) target.checked = true;
    newsAt = performance.now();
  }

  // Only a new roll tumbles.
  function showDice(lastRoll, classes) {
    const tray = document.getElementById("latest");
    tray.className = classes;
    if (tray.firstElementChild.id === lastRoll) return;
    tray.classList.add("fresh");
    tray.dispatchEvent(new Event("rolled"));
  }

  function showOpened() {
    document.querySelector(".order > .open")?.scrollIntoView({ block: "nearest" });
    document.querySelector(".order > .open > .line")?.scrollIntoView({ block: "nearest" });
  }

  // Asking

  function say(words) {
    trouble.textContent = words;
    delete trouble.dataset.offline;
  }

  function noteConnection(isLost) {
    if (isLost) {
      say(taps.length ? "No connection. Your tap is waiting, and will count once." : OFFLINE);
      trouble.dataset.offline = "";
    } else if ("offline" in trouble.dataset) say("");
  }

  async function poll() {
    const [path, query] = part.dataset.polls.split("?");
    const values = new URLSearchParams(query);
    const wasChosen = isOutdated;
    isOutdated = false;
    if (!wasChosen) values.set("after", part.dataset.last);
    if (opened) values.set("open", opened);
    const { part: reply, status } = await ask("get", path, values, TIMEOUT_MS);
    if (status === 404) return location.reload();
    if (isRoom) noteConnection(!reply);
    if (!reply) isOutdated ||= wasChosen;
    if (reply && status !== 204) show(reply);
    if (reply && wasChosen) showOpened();
    return Boolean(reply);
  }

  async function send() {
    const { address, values, form, button } = taps[0];
    values.set("open", opened);
    const { part: reply, failure, status } = await ask("post", address, values, TIMEOUT_MS);
    const isLost = !status || status >= 502;
    noteConnection(isLost);
    if (isLost) return false;
    taps.shift();
    const isTray = address.endsWith("/roll/") && !button.name;
    const refusal = isTray ? document.getElementById("refusal-roll") : form.querySelector(".refusal");
    if (failure && refusal?.isConnected && !form.closest("#bar, #history")) refusal.textContent = failure;
    else say(failure ?? "");
    if (failure) {
      putBack(form, values);
      refusal?.scrollIntoView({ block: "nearest" });
      return true;
    }
    const isDone = form.matches(".effect") && form.closest("details");
    if (isDone) isDone.open = false;
    show(reply);
    if ("followsTurn" in form.dataset || form.id === "form-foes") showOpened();
    return true;
  }

  // About once a second, and less often in a quiet room. A hidden page asks nothing.
  function pause() {
    const quietMinutes = (performance.now() - newsAt) / 60_000;
    const seconds = quietMinutes < 5 ? 1 : quietMinutes < 30 ? 2 : 5;
    return new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, 1000 * (isRoom ? seconds : 2 * seconds));
    });
  }

  async function keepUp() {
    await pause();
    while (part.isConnected) {
      let isAnswered = true;
      if (taps.length) isAnswered = await send();
      else if (!document.hidden) isAnswered = await poll();
      const hasMore = taps.length || (isOutdated && !document.hidden);
      if (!isAnswered || !hasMore) await pause();
    }
  }

  for (const event of ["visibilitychange", "online", "pageshow"]) addEventListener(event, () => wake());
  addEventListener("rolled", () => wake()); // on the page below a strip
  keepUp();

  // Hidden stays on from page to page and tab to tab, or a secret roll would go out by a slip.
  const SECRET = `hidden ${part.dataset.polls.split("/")[2]}`;

  function recallHidden() {
    const tick = document.getElementById("hide-roll");
    if (tick) tick.checked = tick.defaultChecked || SECRET in localStorage;
  }

  document.addEventListener("change", ({ target: tick }) => {
    if (tick.id !== "hide-roll" || tick.defaultChecked) return;
    if (tick.checked) localStorage.setItem(SECRET, "on");
    else localStorage.removeItem(SECRET);
  });
  for (const event of ["storage", "pageshow"]) addEventListener(event, recallHidden);
  recallHidden();

  if (!isRoom) return;

  // What the hand does

  // What a tap took is cleared at once, so that the next starts afresh. A refusal puts it back.
  const spent = (form) => [...form.elements].filter((each) => each.id && !each.matches("button, fieldset, [type=radio], [data-stays]"));

  function clear(form) {
    for (const control of spent(form)) {
      if (form.matches(".effect") && !isTicked(control)) continue; // the next is often the same spell
      if (isTicked(control)) control.checked = control.defaultChecked;
      else if (!form.id.startsWith("form-figures")) control.value = control.defaultValue;
    }
  }

  function putBack(form, values) {
    for (const control of spent(form)) {
      if (isTicked(control)) control.checked = values.getAll(control.name).includes(control.value);
      else control.value = values.get(control.name);
    }
  }

  // A reply may come between the halves of a double tap, and put another button under the thumb.
  const DOUBLE_TAP_MS = 500;
  const THUMB_PX = 30;
  let lastOnce;

  document.addEventListener("click", (event) => {
    const isSoon = event.timeStamp - lastOnce?.timeStamp < DOUBLE_TAP_MS;
    if (isSoon && Math.hypot(event.x - lastOnce.x, event.y - lastOnce.y) < THUMB_PX) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest("[data-once]")) {
      lastOnce = event;
    }
  }, true);

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!("taps" in form.dataset)) return;
    event.preventDefault();
    if (button.matches("[data-once]") && taps.some((tap) => tap.button === button)) return;
    const values = new FormData(form, button);
    values.set("stamp", crypto.getRandomValues(new Uint32Array(2)).join("-"));
    if (document.getElementById("hide-roll").checked) values.set("hidden", "on");
    if ("followsTurn" in form.dataset) opened = "";
    for (const refusal of part.querySelectorAll(".refusal")) refusal.textContent = "";
    clear(form);
    taps.push({ address: button.getAttribute("formaction") ?? form.getAttribute("action"), values, form, button });
    wake();
  });

  document.addEventListener("click", (event) => {
    const line = event.target.closest("[data-opens]");
    if (line) {
      event.preventDefault();
      opened = line.dataset.opens;
      isOutdated = true;
      wake();
    }
    const fold = event.target.closest(".tracker summary")?.parentElement;
    if (fold) setTimeout(() => fold.scrollIntoView({ block: "nearest" })); // or it would open behind the bar
    const { digit } = event.target.dataset;
    if (digit === undefined) return;
    const box = event.target.form.elements.by;
    box.value = digit ? box.value + digit : box.value.slice(0, -1);
  });
})();
