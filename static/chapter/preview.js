// Asks for the preview after each change, one request at a time, and shows an answer only if nothing has changed since.
(() => {
  const { form, patch, setText, onChapter } = window.chapterPage;
  const byId = (id) => document.getElementById(id);
  const PAUSE_MILLISECONDS = 200;
  const SLOW_MILLISECONDS = 2000;
  const UNREACHABLE = "The server cannot be reached.";
  let edits = 0;
  let isAsking = false;
  let timer;
  let wanted;

  // Saving to a file changes the stored chapter, but nothing that the preview shows.
  const contentOf = ({ revision, savedRevision, ...content }) => JSON.stringify(content);

  function warn(reason) {
    setText(byId("offline-message"), reason && `${reason} The preview is out of date; your chapter is still in this browser.`);
    byId("offline").hidden = !reason;
  }

  function show(preview, chapter) {
    form.dispatchEvent(new Event("previewing"));
    const editor = form.querySelector("[data-guest]");
    patch(byId("chapter-preview"), preview.paper, editor);
    htmx.swap({ target: byId("study-holder"), sourceElement: form, text: preview.study, swap: "innerMorph" }).then(() => form.dispatchEvent(new Event("studied")));
    patch(byId("checks"), preview.checks);
    patch(byId("question-holder"), preview.questions);
    byId("document").hidden = !chapter.sections.length;
    byId("readable").hidden = !preview.paper && !editor;
    form.classList.remove("stale");
    const ids = chapter.sections.map(({ id }) => id);
    form.dispatchEvent(new CustomEvent("previewed", { detail: { ...preview, ids } }));
    form.dispatchEvent(new Event("updated"));
  }

  // Gives whether the answer still held when it came.
  async function askOnce() {
    // This request covers every edit so far, so none of them needs another.
    clearTimeout(timer);
    const editsBefore = edits;
    const chapter = await window.chapterStore.load();
    wanted = contentOf(chapter);
    const address = form.dataset.preview + (byId("questions").open ? "/questions" : "");
    const answer = await window.chapterFour.ask(address).then((response) => response.json()).catch((failure) => ({ failure }));
    if (contentOf(await window.chapterStore.load()) !== contentOf(chapter) || edits !== editsBefore) return false;
    warn(answer.failure ? (answer.failure.status ? answer.failure.message : UNREACHABLE) : "");
    if (!answer.failure) show(answer, chapter);
    return true;
  }

  async function ask() {
    if (isAsking) return;
    isAsking = true;
    const slow = setTimeout(() => (byId("progress-note").hidden = false), SLOW_MILLISECONDS);
    try {
      while (!(await askOnce()));
    } finally {
      clearTimeout(slow);
      byId("progress-note").hidden = true;
      isAsking = false;
    }
  }

  function askSoon(pause = PAUSE_MILLISECONDS) {
    edits += 1;
    form.classList.add("stale");
    clearTimeout(timer);
    timer = setTimeout(ask, pause);
  }

  onChapter((chapter) => {
    if (contentOf(chapter) !== wanted) askSoon(wanted ? PAUSE_MILLISECONDS : 0);
    wanted = contentOf(chapter);
  });
  form.addEventListener("edited", () => askSoon());
  byId("questions").addEventListener("toggle", ({ target }) => target.open && askSoon(0));
  byId("retry").addEventListener("click", () => askSoon(0));
  addEventListener("online", () => byId("offline").hidden || askSoon(0));
})();
