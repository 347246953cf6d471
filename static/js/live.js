// What htmx leaves undone: field messages, progress, and owning up when an answer did not arrive.
(() => {
  const state = document.documentElement.classList;
  const trouble = document.getElementById("trouble");
  const setup = document.getElementById("setup");
  const isUpdate = (event) => setup && event.detail.requestConfig.elt === setup;
  let waiting = 0;

  function showMessages() {
    const carrier = document.getElementById("messages");
    if (!carrier) return;
    const messages = JSON.parse(carrier.dataset.messages);
    for (const field of setup.querySelectorAll("input[name], select, textarea")) {
      const error = document.getElementById(`error-${field.name}`);
      if (!error) continue;
      const wrong = field.name in messages;
      error.textContent = wrong ? messages[field.name].join(" ") : "";
      field.setAttribute("aria-invalid", wrong && (field.value !== "" || field.form[field.name] === field));
      if (wrong) error.closest("details")?.setAttribute("open", "");
    }
  }

  // For a swap too large to be a live region: read out only its marked parts, dice included.
  function announce(part) {
    const marked = [...part.querySelectorAll("[data-announce]")].map((each) => each.cloneNode(true));
    for (const die of marked.flatMap((each) => [...each.querySelectorAll("svg")])) die.replaceWith(`${die.ariaLabel}, `);
    if (marked.length) document.getElementById("announcement").textContent = marked.map((each) => each.textContent).join(". ");
  }

  function fail(event, message) {
    trouble.textContent = message;
    if (isUpdate(event)) state.add("stale");
  }

  function noConnection(event) {
    const consequence = isUpdate(event) ? "The answer shown is out of date." : "Try again once you are back online.";
    fail(event, `No connection. ${consequence}`);
  }

  document.addEventListener("htmx:beforeRequest", (event) => {
    state.toggle("busy", ++waiting > 0);
    event.detail.xhr.addEventListener("loadend", () => state.toggle("busy", --waiting > 0));
  });

  document.addEventListener("htmx:afterSwap", (event) => {
    if (event.target !== event.detail.target) return;
    if (isUpdate(event)) {
      state.remove("stale");
      showMessages();
      // An upload's text is now in the box, and must not replace later edits to it.
      if (event.detail.requestConfig.formData.get("file")?.name) setup.elements.file.value = "";
    } else {
      event.target.classList.add("fresh");
      announce(event.target);
    }
    if (!state.contains("stale")) trouble.textContent = "";
  });

  document.addEventListener("htmx:sendError", noConnection);
  document.addEventListener("htmx:timeout", noConnection);
  document.addEventListener("htmx:responseError", (event) => {
    const { xhr } = event.detail;
    const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    fail(event, explained ? xhr.responseText : "The site could not answer. Please try again.");
  });

  addEventListener("online", () => {
    if (state.contains("stale")) htmx.trigger(setup, "refresh");
    else trouble.textContent = "";
  });
})();
