// Saving the chapter to a file and opening one, and saying how safe it is meanwhile.
(() => {
  const store = window.chapterStore;
  const byId = (id) => document.getElementById(id);
  const home = byId("keeping").dataset.home;
  const dialog = byId("replace-chapter");
  const UNREACHABLE = "The server cannot be reached. Check the connection and try again.";
  let shown;
  let hasAskedToPersist = false;

  const hasWork = ({ sections, revisions }) => sections.length > 0 || Object.keys(revisions ?? {}).length > 0;
  const isUnsaved = (chapter) => hasWork(chapter) && chapter.revision !== chapter.savedRevision;

  function tell(id, text) {
    byId(id).textContent = text;
    byId(id).hidden = !text;
  }

  function show(chapter) {
    shown = chapter;
    const isEmpty = !hasWork(chapter);
    tell("keeping-trouble", store.trouble);
    byId("keeping-place").hidden = Boolean(store.trouble);
    byId("keeping-state").textContent = isEmpty ? "" : isUnsaved(chapter) ? "Your latest changes are not yet in a file." : "All changes are saved to a file.";
    byId("save-chapter").disabled = isEmpty;
    byId("save-chapter").classList.toggle("primary", Boolean(store.trouble) && !isEmpty);
  }

  // Without this, a browser that is short of room may clear the store unasked. Firefox asks the student, so it waits for real work.
  async function askToPersist({ sections }) {
    if (hasAskedToPersist || !sections.length) return;
    hasAskedToPersist = true;
    const isPromised = await navigator.storage?.persist?.().catch(() => false);
    byId("keeping-refused").hidden = Boolean(isPromised || store.trouble);
  }

  // The response if it is good, or else an error that a student can read.
  async function accepted(coming) {
    const response = await coming.catch((error) => Promise.reject(error instanceof TypeError ? new Error(UNREACHABLE) : error));
    if (response.ok) return response;
    const refusal = await response.json().catch(() => null);
    throw new Error(refusal?.error?.message ?? UNREACHABLE);
  }

  // Gives whether it worked, and shows why not.
  const reporting = (action) => async (...given) => {
    tell("keeping-refusal", "");
    try {
      return await action(...given);
    } catch (error) {
      tell("keeping-refusal", error.message);
      byId("keeping-refusal").scrollIntoView({ block: "nearest" });
      return false;
    }
  };

  function blobOf(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let place = 0; place < text.length; place += 1) bytes[place] = text.charCodeAt(place);
    return new Blob([bytes]);
  }

  async function saveToFile() {
    const chapter = await store.load();
    const response = await accepted(store.post(`${home}chapter/save`, { chapter }));
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: "my-chapter.zip" });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    await store.markSaved(chapter.revision);
    return true;
  }

  async function mayReplace(name) {
    byId("replace-name").textContent = name;
    dialog.returnValue = "";
    dialog.showModal();
    await new Promise((resume) => dialog.addEventListener("close", resume, { once: true }));
    return dialog.returnValue === "save" ? saveToFile() : dialog.returnValue === "replace";
  }

  async function openFile(file) {
    const body = new FormData();
    body.set("file", file);
    const response = await accepted(fetch(`${home}chapter/open`, { method: "POST", body, headers: { Accept: "application/json" } }));
    const opened = await response.json();
    const before = await store.load();
    if (isUnsaved(before) && !(await mayReplace(file.name))) return false;
    for (const [path, content] of Object.entries(opened.files)) await store.keepFileAt(path, blobOf(content));
    const replace = (chapter) => {
      if (chapter.revision !== before.revision) throw new Error("The chapter was changed meanwhile, so the file was not opened. Open it again.");
      Object.assign(chapter, { settings: {}, answers: {}, revisions: {}, moves: [], template: undefined }, opened.chapter);
    };
    // A file that was cleaned is worth saving again.
    await store.change(replace, { isSaved: !opened.note });
    tell("keeping-note", opened.note);
    return true;
  }

  // A chapter that an earlier version left here has whole sources, and answers by their prompts' words.
  async function upgrade() {
    const before = await store.load();
    if (before.version > 1 || !before.sections.length) return;
    for (const section of before.sections) if (section.isIllustrative) section.parameters = { ...section.parameters, illustrative: "1" };
    const { chapter: upgraded, files, note } = await (await accepted(store.post(`${home}chapter/upgrade`, { chapter: before }))).json();
    for (const [path, content] of Object.entries(files)) await store.keepFileAt(path, blobOf(content));
    let isOvertaken = false;
    await store.change((chapter) => {
      isOvertaken = chapter.revision !== before.revision;
      if (!isOvertaken) Object.assign(chapter, { answers: {} }, upgraded);
    });
    if (isOvertaken) return upgrade();
    await store.forgetFiles(store.pathsOf(before));
    tell("keeping-note", note);
  }

  async function keepPicture(picture) {
    const body = new FormData();
    body.set("file", picture);
    const response = await accepted(fetch(`${home}chapter/picture`, { method: "POST", body, headers: { Accept: "application/json" } }));
    const { name, data } = await response.json();
    return store.keepFile(blobOf(data), name);
  }

  async function edit(id) {
    const { task } = (await store.load()).sections.find((section) => section.id === id) ?? {};
    if (!task) throw new Error("That section is no longer in the chapter.");
    if (store.trouble) {
      throw new Error("A section is edited on another page, which needs the browser’s storage. Save the chapter file, and open it in a browser that has room.");
    }
    location.assign(`${home}${encodeURIComponent(task)}?text=#edit-${id}`);
    return true;
  }

  Object.assign(store, { saveToFile: reporting(saveToFile), openFile: reporting(openFile), edit: reporting(edit), keepPicture: reporting(keepPicture), accepted, blobOf });

  byId("save-chapter").addEventListener("click", ({ detail }) => detail < 2 && store.saveToFile());
  byId("open-chapter").addEventListener("click", () => byId("chapter-file").click());
  byId("chapter-file").addEventListener("change", async ({ target }) => {
    if (target.files.length) await store.openFile(target.files[0]);
    // So that choosing the same file again is noticed.
    target.value = "";
  });
  dialog.addEventListener("click", ({ target }) => target.matches("button") && dialog.close(target.value));
  addEventListener("beforeunload", (event) => store.trouble && shown && isUnsaved(shown) && event.preventDefault());
  store.onChange(show);
  store.onChange(askToPersist);
  store.load().then(show);
  if (window.chapterPage) {
    store.load().then(askToPersist);
    reporting(upgrade)();
  }
})();
