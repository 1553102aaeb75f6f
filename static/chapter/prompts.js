// Answering the highlighted prompts where they stand in the preview.
(() => {
  const { form, setText, copyOf, onChapter, onPreview } = window.chapterPage;
  const { paper, wordsOf, writer, standAfter } = window.chapterRevisions;
  const byId = (id) => document.getElementById(id);
  const editor = copyOf("answer-editor");
  const box = editor.querySelector("textarea");
  let revisions = {};
  // Each prompt's words, and whether it is about made-up numbers, by its key.
  let prompts = {};
  // The prompt that was last opened, from which "next" goes on.
  let current;
  let writing;

  const slots = () => [...paper.querySelectorAll("[data-slot]")];
  const slotOf = (key) => slots().find((slot) => slot.dataset.slot === key);
  const blockOf = (slot) => slot.closest("#chapter-preview > *");
  const answerTo = (key) => (revisions[key]?.example && !prompts[key]?.example ? undefined : revisions[key]);

  function store(more) {
    const { question, example } = prompts[current] ?? {};
    const text = box.value.trim();
    return writing.write((text || more) && { text: [text], label: question && `Answer to “${question}”`, example, ...more });
  }

  function open(slot) {
    const key = slot.dataset.slot;
    if (key === current && editor.isConnected) return box.focus();
    current = key;
    writing = writer(key, answerTo(key));
    setText(editor.querySelector("label span"), prompts[key].question);
    box.value = wordsOf(answerTo(key));
    editor.querySelector('[data-answer="next"]').hidden = !nextUnanswered(key);
    standAfter(blockOf(slot), editor);
    box.focus({ preventScroll: true });
    editor.scrollIntoView({ block: "center" });
  }

  function close() {
    (slotOf(current) ?? byId("prompts")).focus({ preventScroll: true });
    editor.remove();
  }

  // Like every field of the page, it is stored as it is typed, so a download or a reload cannot miss it.
  box.addEventListener("input", () => store());

  function nextUnanswered(except) {
    const all = slots();
    const from = all.indexOf(slotOf(current)) + 1;
    return [...all.slice(from), ...all.slice(0, from)].find(({ dataset: { slot } }) => !answerTo(slot) && slot !== except);
  }

  function openNext() {
    const next = nextUnanswered(editor.isConnected && current);
    if (next) open(next);
    else if (editor.isConnected) box.focus();
  }

  const actions = {
    done: close,
    next: openNext,
    dismiss: () => (store({ removed: true }), close()),
    cancel: () => (writing.cancel(), close()),
  };
  paper.addEventListener("click", ({ target }) => {
    if (target.closest("[data-slot]")) open(target.closest("[data-slot]"));
    else actions[target.dataset.answer]?.();
  });

  paper.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.isComposing) return;
    if (target.dataset.slot && (key === "Enter" || key === " ")) open(target);
    else if (target === box && key === "Enter" && (event.ctrlKey || event.metaKey)) close();
    else if (editor.contains(target) && key === "Escape") actions.cancel();
    else return;
    event.preventDefault();
  });

  byId("next-prompt").addEventListener("click", openNext);
  onChapter((chapter) => (revisions = chapter.revisions ?? {}));

  // A prompt keeps the focus when its paragraph is replaced.
  let focused;
  form.addEventListener("previewing", () => (focused = document.activeElement.dataset.slot));

  onPreview((preview) => {
    const left = preview.prompts_left;
    prompts = { [current]: prompts[current], ...preview.prompts };
    setText(byId("prompts-left"), left ? `${left} highlighted ${left === 1 ? "prompt is" : "prompts are"} left to answer.` : "No prompts are left to answer.");
    byId("next-prompt").hidden = !left;
    byId("prompts").classList.toggle("left", left > 0 || Boolean(paper.querySelector(".to-review")));
    if (focused) (slotOf(focused) ?? byId("prompts")).focus({ preventScroll: true });
    if (editor.isConnected && slotOf(current)) standAfter(blockOf(slotOf(current)), editor);
  });
})();
