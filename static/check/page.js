// The draft stays in the form, so that each download can send it again: the server keeps nothing.
(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("draft");
  const chosen = byId("draft-file");
  const UNREACHABLE = "The server cannot be reached. Check the connection and try again.";
  let running;

  async function posted(signal) {
    const body = new FormData(form);
    if (byId("use-chapter").checked) {
      const saved = await chapterStore.post(form.dataset.save, { signal });
      if (!saved.ok) throw new Error("The chapter in this browser could not be read. Untick it, or open “My chapter” to see why.");
      body.set("data", await saved.blob(), "my-chapter.zip");
    }
    return body;
  }

  const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

  async function refusalIn(response) {
    return new Error((await parsed(response)).getElementById("refusal")?.textContent ?? UNREACHABLE);
  }

  // Only the latest request counts.
  async function send(url, status, use) {
    running?.abort();
    const { signal } = (running = new AbortController());
    byId("checking").textContent = status;
    byId("outcome").ariaBusy = "true";
    byId("outcome").querySelector(".error")?.remove();
    try {
      const response = await fetch(url, { method: "POST", body: await posted(signal), signal });
      if (!response.ok) throw await refusalIn(response);
      await use(response);
    } catch (error) {
      if (signal.aborted) return;
      const message = error instanceof TypeError ? `${UNREACHABLE} If you changed the file, choose it again.` : error.message;
      const refusal = Object.assign(document.createElement("p"), { id: "refusal", className: "error", role: "alert", textContent: message });
      // Findings of an earlier draft must not pass for this one's.
      if (url === form.action) byId("outcome").replaceChildren();
      byId("outcome").prepend(refusal);
      refusal.scrollIntoView({ block: "nearest" });
    }
    byId("checking").textContent = "";
    byId("outcome").ariaBusy = "false";
  }

  const check = () =>
    send(form.action, "Checking… A picture of a matrix takes a few seconds.", async (response) => {
      byId("outcome").replaceWith((await parsed(response)).getElementById("outcome"));
      byId("outcome").focus({ preventScroll: true });
      byId("headline").scrollIntoView({ block: byId("headline").getBoundingClientRect().top > innerHeight / 2 ? "start" : "nearest" });
    });

  const download = (url) =>
    send(url, "Preparing the download…", async (response) => {
      const header = response.headers.get("Content-Disposition");
      const name = decodeURIComponent(header.match(/filename\*=UTF-8''([^;]+)/)?.[1] ?? "") || header.match(/filename="?([^";]+)/)[1];
      const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: name });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    });

  function take(file) {
    const transfer = new DataTransfer();
    transfer.items.add(file);
    chosen.files = transfer.files;
    check();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.hasAttribute("formaction")) download(event.submitter.formAction);
    else check();
  });
  form.addEventListener("change", ({ target }) => {
    if (target === byId("draft-data")) byId("use-chapter").checked = false;
    if (target === byId("use-chapter")) byId("draft-data").value = "";
    if (target !== byId("draft-text") && (chosen.files.length || byId("draft-text").value)) check();
  });
  // A file would go before the text that is being typed.
  byId("draft-text").addEventListener("input", () => (chosen.value = ""));

  const hasFiles = ({ dataTransfer, target }) => dataTransfer.types.includes("Files") && target !== byId("draft-data");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (!hasFiles(event)) return;
    event.preventDefault();
    if (event.dataTransfer.files.length) take(event.dataTransfer.files[0]);
  });

  function offerChapter({ sections }) {
    const count = sections.filter(({ task }) => task).length;
    byId("stored-chapter").hidden = !count;
    byId("stored-size").textContent = count === 1 ? "1 section" : `${count} sections`;
    if (count) byId("against").open = true;
    else byId("use-chapter").checked = false;
    return count;
  }
  chapterStore.onChange(offerChapter);
  chapterStore.load().then((chapter) => {
    const hasChapter = offerChapter(chapter);
    if (location.hash !== "#handed" || !window.opener) return;
    // See hand_over.js.
    addEventListener("message", ({ source, origin, data }) => {
      if (source !== window.opener || origin !== location.origin || !(data.draft instanceof File)) return;
      byId("use-chapter").checked = Boolean(hasChapter);
      take(data.draft);
    });
    window.opener.postMessage("ready for a draft", location.origin);
  });
})();
