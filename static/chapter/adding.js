// "Add to my chapter" on a task's page.
(() => {
  const store = window.chapterStore;
  const form = document.getElementById("calculator");
  const toast = document.getElementById("toast");
  const atRisk = document.getElementById("chapter-at-risk");
  const taskIds = atRisk.dataset.taskIds.split(" ");
  const chapterAddress = `${document.getElementById("keeping").dataset.home}chapter`;

  const asQuery = (parameters = {}) => new URLSearchParams(Object.entries(parameters).flatMap(([name, texts]) => [texts].flat().map((text) => [name, text])));

  function say(text, ...links) {
    const close = Object.assign(document.createElement("button"), { type: "button", textContent: "Close", onclick: () => toast.replaceChildren() });
    const actions = document.createElement("span");
    actions.append(...links, close);
    window.chapterFour.say(text, { stays: true, action: actions });
    form.addEventListener("input", () => actions.isConnected && toast.replaceChildren(), { once: true });
  }

  // Past the server's limits, the chapter could not even be saved to a file.
  async function checkRoom(others, { section, most }, blobs) {
    const megabytes = (bytes) => `${Math.floor(bytes / 2 ** 20)} MB`;
    if (others.length >= most.sections) throw new Error(`A chapter can have ${most.sections} sections. Remove one first.`);
    if (new Blob([JSON.stringify([...others, section])]).size > most.text) {
      throw new Error(`The chapter’s pasted text would pass ${megabytes(most.text)}. Upload this data as a file, and add it again.`);
    }
    if (!blobs.length) return;
    let bytes = blobs.reduce((sum, blob) => sum + blob.size, 0);
    for (const path of store.pathsOf({ sections: others })) bytes += await store.file(path).then(({ size }) => size, () => 0);
    if (bytes > most.files) {
      throw new Error(`The chapter’s files would pass ${megabytes(most.files)} together. Keep only the columns you need, or remove a section.`);
    }
  }

  async function holdsSameData(earlier, { parameters }, blobs) {
    const stored = await Promise.all(store.pathsOf({ sections: [earlier] }).map((path) => store.file(path).catch(() => new Blob())));
    const dataOf = async ({ text, matrix } = {}, files) => JSON.stringify([text, matrix]) + (await new Blob(files).text());
    return (await dataOf(earlier.parameters, stored)) === (await dataOf(parameters, blobs));
  }

  // It names only the section, so that the next results on this page are asked for their own name.
  const nameField = () => document.getElementById("added-model");
  const askForName = () => nameField() && (nameField().parentElement.hidden = Boolean(form.elements.model?.value));
  form.addEventListener("updated", askForName);
  askForName();
  // Typing it changes no result.
  for (const type of ["input", "change"]) document.addEventListener(type, (event) => event.target === nameField() && event.stopPropagation(), true);

  // Whether the last section could not be cut down to the data that it uses.
  let isWhole = false;

  // Puts the page's results in the chapter: in place of the section with this id, or else at the end.
  // `settings` are those of the chapter that the page was opened with.
  async function putSection({ id, settings } = {}) {
    const body = window.chapterFour.parameters();
    const before = await store.load();
    body.set("chapter_settings", asQuery(settings ?? before.settings));
    if (!id && !form.elements.model?.value && nameField()?.value.trim()) body.set("model", nameField().value);
    body.set("section_is", id ? "edited" : before.sections.length ? "next" : "first");
    const request = fetch(`${form.getAttribute("action")}/section`, { method: "POST", body, headers: { Accept: "application/json" } });
    const answer = await (await store.accepted(request)).json();
    const blobs = answer.files.map(({ data }) => store.blobOf(data));
    await checkRoom(before.sections.filter((section) => section.id !== id), answer, blobs);
    const earlier = before.sections.find((section) => section.id === id);
    // The task's page read only what the chapter had kept, so the original still is its source.
    if (earlier && (await holdsSameData(earlier, answer.section, blobs))) Object.assign(answer.section, { sources: earlier.sources, notices: earlier.notices });
    isWhole = answer.is_whole;
    const files = {};
    for (const [place, { field, name }] of answer.files.entries()) (files[field] ??= []).push(await store.keepFile(blobs[place], name));
    return store.change((chapter) => {
      const edited = chapter.sections.find((section) => section.id === id);
      // It may now hold the student's own data, which "Remove the example" must not take.
      delete edited?.isIllustrative;
      if (edited) return Object.assign(edited, answer.section, { files });
      if (!chapter.sections.length) chapter.settings = answer.settings;
      // A section that another tab removed meanwhile comes back under its id.
      chapter.sections.push({ ...answer.section, files, id });
    });
  }

  function warn(text) {
    atRisk.hidden = false;
    atRisk.scrollIntoView({ block: "center" });
    say(`${text} This browser could not keep it, so save the chapter file now.`);
  }

  async function add() {
    window.chapterFour.say("Adding…", { stays: true });
    const { length } = (await putSection()).sections;
    if (nameField()) nameField().value = "";
    const added = `Added. Your chapter has ${length} section${length === 1 ? "" : "s"}.${isWhole ? " This one holds all that you gave, so look at that before you share the chapter file." : ""}`;
    if (store.trouble) warn(added);
    else say(added, Object.assign(document.createElement("a"), { href: chapterAddress, textContent: "Open my chapter" }));
  }

  let isWorking = false;
  async function onePress({ detail }, action) {
    if (isWorking || detail > 1) return;
    isWorking = true;
    await action().catch((error) => say(error.message));
    isWorking = false;
  }

  form.addEventListener("click", (event) => event.target.id === "add-to-chapter" && onePress(event, add));
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target !== nameField()) return;
    event.preventDefault();
    onePress(event, add);
  });

  // "Delete it now" does not reach the chapter's copy, and has to say so.
  function markCopy({ sections }) {
    const hasData = ({ task, files, parameters }) => taskIds.includes(task) && (Object.keys(files ?? {}).length || parameters?.text);
    form.toggleAttribute("data-chapter-has-data", sections.some(hasData));
  }
  store.onChange(markCopy);
  store.load().then(markCopy);

  window.chapterFour.sections = { putSection, onePress, warn, say, asQuery, chapterAddress };
})();
