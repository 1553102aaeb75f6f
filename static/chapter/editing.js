// A section of the chapter, open in its own task. The address names it on arrival, and then this tab remembers it.
(() => {
  const store = window.chapterStore;
  const { memory, restore } = window.chapterFour;
  const { putSection, onePress, warn, say, asQuery, chapterAddress } = window.chapterFour.sections;
  const byId = (id) => document.getElementById(id);
  const form = byId("calculator");
  const ARRIVAL = /^#edit-([\w-]+)$/;

  // Beside the draft of this entry of the history, so that a later visit to the task starts afresh.
  const key = () => `${history.state?.entry} section`;
  // `settings` and `seen` are the chapter's settings and the section's fingerprint, as they were on opening it.
  let editing = memory.draft(key());
  const id = editing?.id ?? location.hash.match(ARRIVAL)?.[1];
  if (!id) return;

  function fingerprint({ parameters, files }) {
    let hash = 0;
    for (const letter of JSON.stringify([parameters, files])) hash = (Math.imul(hash, 31) + letter.codePointAt(0)) | 0;
    return hash;
  }

  function haveSeen({ sections }) {
    const section = sections.find((each) => each.id === id);
    const isNews = Boolean(section) && fingerprint(section) !== editing.seen;
    if (isNews) memory.keepDraft(key(), Object.assign(editing, { seen: fingerprint(section) }));
    return !isNews;
  }

  async function upload(files, text) {
    const body = new FormData();
    // A paste can stand for the main file beside a further one, but a page has only one source.
    if (text && !files.file) body.append("file", new Blob([text]), "pasted.txt");
    for (const [field, paths] of Object.entries(files)) {
      for (const path of [paths].flat()) body.append(field, await store.file(path), path.split("/").at(-1));
    }
    const answer = await (await store.accepted(fetch(`${form.getAttribute("action")}/upload`, { method: "POST", body }))).json();
    memory.addToken(answer.upload);
    return answer.upload;
  }

  async function open(section, settings) {
    const fields = asQuery({ ...settings, ...section.parameters });
    if (store.pathsOf({ sections: [section] }).length) {
      fields.set("upload", await upload(section.files, fields.get("text")));
      fields.delete("text");
    }
    restore({ fields: fields.toString(), open: fields.has("upload") || fields.has("text") ? ["paste-panel"] : [] });
  }

  function follow() {
    // Back and the examples move to other entries of the history, where it is still the same section.
    memory.keepDraft(key(), editing);
    if (ARRIVAL.test(location.hash)) history.replaceState(history.state, "", location.pathname + location.search);
    byId("save-section").disabled = !byId("add-to-chapter");
  }

  async function begin() {
    const { sections, settings } = await store.load();
    const place = sections.findIndex((section) => section.id === id);
    if (place < 0 && !editing) throw new Error("That section is no longer in your chapter.");
    const title = sections[place]?.title;
    byId("editing-note").textContent =
      place < 0
        ? "This section has been removed from your chapter. Saving adds it again."
        : `You are editing section ${place + 1} of your chapter${title ? `, “${title}”` : ""}. Its format is set on the chapter’s page.`;
    byId("editing").hidden = false;
    if (editing) follow();
    else await open(sections[place], settings);
    editing ??= { id, settings, seen: fingerprint(sections[place]) };
    form.addEventListener("updated", follow);
  }

  async function save() {
    if (!haveSeen(await store.load())) return say("This section was changed in another tab meanwhile. Save again to replace that, or cancel to keep it.");
    haveSeen(await putSection(editing));
    if (store.trouble) warn("The section is changed.");
    else location.assign(chapterAddress);
  }

  // The page's link may hold only counts, so a reload has to go by the draft to keep the section's files.
  form.toggleAttribute("data-editing", true);
  byId("save-section").addEventListener("click", (event) => onePress(event, save));
  byId("cancel-editing").addEventListener("click", () => location.assign(chapterAddress));
  begin().catch((error) => {
    byId("editing").hidden = true;
    form.toggleAttribute("data-editing", false);
    say(error.message, Object.assign(document.createElement("a"), { href: chapterAddress, textContent: "Back to my chapter" }));
  });
})();
