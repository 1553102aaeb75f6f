// Keeps the results in step with the form: htmx does the requests, and this guards the edges.
(() => {
  const form = document.getElementById("calculator");
  const banner = document.getElementById("offline");
  const openPanels = new Set([...form.querySelectorAll("details[open]")].map((panel) => panel.id));
  const UNREACHABLE = "The server cannot be reached, so the dimmed results are out of date. What you typed is safe.";
  const RETRY_MILLISECONDS = 4000;
  // Pressed buttons and new pastes wait here until they are answered, so that a keystroke cannot cancel them.
  let pending = {};
  let retryTimer;

  const refresh = () => form.dispatchEvent(new Event("refresh"));
  const markStale = () => form.classList.add("stale");

  function showState() {
    const { link, stored } = document.getElementById("state").dataset;
    if (link && link !== location.pathname + location.search) {
      try {
        history.replaceState(null, "", link);
      } catch {
        // Safari limits how often the address may change; the next update sets it.
      }
    }
    if (stored !== undefined) document.getElementById("text").value = "";
  }

  function fail(message, retries) {
    markStale();
    document.getElementById("offline-message").textContent = message;
    banner.hidden = false;
    clearTimeout(retryTimer);
    if (retries) retryTimer = setTimeout(refresh, RETRY_MILLISECONDS);
  }

  form.addEventListener(
    "input",
    (event) => {
      if (event.target.type === "file") return event.stopPropagation();
      form.dispatchEvent(new Event("htmx:abort"));
      markStale();
      if (event.target.id === "slider") document.getElementById("threshold").value = event.target.value;
      // A threshold belongs to one column of scores.
      if (event.target.name === "score") document.querySelectorAll("[name=threshold]").forEach((field) => (field.value = ""));
      if (event.target.closest("#source")) pending.do = "read";
      else if (event.target.closest("#grid") && pending.do === "read") pending = {};
    },
    true,
  );

  form.addEventListener("reread", () => {
    pending.do = "read";
    markStale();
    refresh();
  });

  form.addEventListener(
    "submit",
    ({ submitter }) => {
      markStale();
      if (submitter?.name) pending = { [submitter.name]: submitter.value };
      // A suggested threshold replaces what was typed, which a swap would leave in a field it thinks unchanged.
      const threshold = submitter?.name === "set" && new URLSearchParams(submitter.value).get("threshold");
      if (threshold) document.getElementById("threshold").value = threshold;
    },
    true,
  );

  form.addEventListener(
    "toggle",
    ({ target: panel }) => {
      if (!panel.open) return void openPanels.delete(panel.id);
      openPanels.add(panel.id);
      if (panel.querySelector(":scope > [data-unfilled]")) refresh();
    },
    true,
  );

  form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    // The address can be longer than gunicorn accepts in a header.
    delete ctx.request.headers["HX-Current-URL"];
    for (const [name, value] of Object.entries(pending)) ctx.request.body.set(name, value);
    ctx.request.body.set("open", [...openPanels].join(" "));
  });

  form.addEventListener("htmx:after:request", (event) => {
    const { response, text } = event.detail.ctx;
    if (response.headers.get("X-Partial") === "1") return;
    event.preventDefault();
    const refusal = new DOMParser().parseFromString(text, "text/html").getElementById("refusal");
    fail(refusal?.textContent ?? UNREACHABLE, response.status >= 502);
  });

  form.addEventListener("htmx:error", () => fail(UNREACHABLE, true));

  // A swap changes attributes, which a control that has been touched no longer follows.
  function syncControls() {
    for (const box of form.querySelectorAll("[type=checkbox], [type=radio]")) box.checked = box.defaultChecked;
    for (const option of form.querySelectorAll("option[selected]")) option.selected = true;
    for (const message of form.querySelectorAll(".field .error, .verdict.error")) {
      const panel = message.closest("details");
      if (panel) panel.open = true;
    }
  }

  form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (ctx.status !== "swapped" || ctx.request.signal.aborted) return;
    const raised = pending.do?.match(/^raise:(\d+)/);
    pending = {};
    clearTimeout(retryTimer);
    banner.hidden = true;
    syncControls();
    showState();
    if (raised) document.getElementById(`raise-${Math.max(raised[1] - 1, 1)}`)?.focus();
    form.classList.remove("stale");
    form.dispatchEvent(new Event("updated"));
  });

  document.getElementById("retry").addEventListener("click", refresh);
  document.documentElement.classList.add("has-scripts");
  if (location.search) showState();
})();
