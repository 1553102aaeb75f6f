// The list of sections: a row for each, which opens to its fields.
(() => {
  const { form, change, changeSection, sectionIn, setParameter, valuesOf, fill, setText, arrange, patch, copyOf, counted, onChapter, onPreview } = window.chapterPage;
  const store = window.chapterStore;
  const byId = (id) => document.getElementById(id);
  const list = byId("sections");
  const kinds = JSON.parse(list.dataset.kinds);
  const rows = new Map();
  const removed = [];
  let outcomes = new Map();
  let shown;

  const part = (row, name) => row.querySelector(`[data-part="${name}"]`);
  const parameter = (section, name) => valuesOf(section.parameters?.[name]).join(", ");
  const kindOf = (section) => kinds[section.task] ?? { name: section.task, fields: [] };
  const titleOf = (section) => section.title?.trim() || outcomes.get(section.id)?.title || kindOf(section).name;
  const announce = (text) => setText(byId("list-status"), text);
  const refuse = (message) => window.chapterFour.sayFailure({ message, status: 413 });

  function newRow(section) {
    const row = copyOf("section-row");
    row.dataset.id = section.id;
    for (const each of row.querySelectorAll("[data-for]")) {
      if (!kindOf(section).fields.includes(each.dataset.for)) each.remove();
    }
    const openTask = row.querySelector('[data-do="edit"]');
    if (openTask) openTask.textContent = `Open in ${kindOf(section).name}`;
    rows.set(section.id, row);
    return row;
  }

  function showOutcome(row, { title = "", refusal = "", is_unfinished: isUnfinished, notices = "", notice_count: count, anchor } = {}) {
    row.querySelector('[data-field="title"]').placeholder = title;
    row.classList.toggle("broken", Boolean(refusal) && !isUnfinished);
    setText(part(row, "refusal"), refusal);
    part(row, "refusal").className = isUnfinished ? "hint" : "error";
    part(row, "refusal").hidden = !refusal;
    setText(part(row, "count"), count ? counted(count, "notice") : "");
    patch(part(row, "notices"), notices);
    Object.assign(part(row, "link"), { hidden: !anchor, href: `#${anchor}` });
  }

  function showRow(section, index, sections) {
    const row = rows.get(section.id) ?? newRow(section);
    const title = titleOf(section);
    const about = [kindOf(section).name, parameter(section, "model"), parameter(section, "data_name")];
    setText(part(row, "title"), title);
    setText(part(row, "about"), about.filter((each) => each && each !== title).join(" · "));
    for (const field of row.querySelectorAll("[data-field]")) fill(field, section[field.dataset.field] ?? "");
    for (const field of row.querySelectorAll("[data-parameter]")) fill(field, parameter(section, field.dataset.parameter));
    row.querySelector('[data-parameter="data_name"]')?.setAttribute("placeholder", valuesOf(shown.settings.data_name).join(", "));
    if (part(row, "picture")) setText(part(row, "picture"), valuesOf(section.files?.file).join().split("/").pop());
    for (const [way, end] of [["up", 0], ["down", sections.length - 1]]) {
      const button = row.querySelector(`[data-do="${way}"]`);
      button.setAttribute("aria-label", `Move ${title} ${way}`);
      // Not `disabled`, which would drop the focus of a row that has just arrived at the end.
      button.setAttribute("aria-disabled", index === end);
    }
    showOutcome(row, outcomes.get(section.id));
    return row;
  }

  function showList() {
    const { sections } = shown;
    arrange(list, sections.map(showRow));
    for (const id of rows.keys()) if (!sectionIn(shown, id)) rows.delete(id);
    const objectives = [...new Set(sections.map((section) => section.objective?.trim()).filter(Boolean))];
    // An objective that is being typed is not offered to itself, and the list does not change under the caret.
    if (document.activeElement.dataset.field !== "objective") byId("objectives").replaceChildren(...objectives.map((text) => new Option(text)));
    byId("how-to-start").hidden = sections.length > 0;
    byId("removed").hidden = !removed.length;
    if (removed.length) setText(byId("removed-title"), removed.at(-1).title);
  }

  function open(id, selector = "summary") {
    const row = rows.get(id);
    row.querySelector("details").open = true;
    row.querySelector(selector).focus();
  }

  function hasRoom() {
    const most = Number(list.dataset.most);
    if (shown.sections.length >= most) refuse(`A chapter can have ${most} sections. Remove one first.`);
    return shown.sections.length < most;
  }

  async function add(section, focusOn, placeIn = (chapter) => chapter.sections.length) {
    if (!hasRoom()) return;
    const id = store.newId();
    await change((chapter) => {
      if (!chapter.sections.length) chapter.settings = { ...JSON.parse(list.dataset.newSettings), ...chapter.settings };
      chapter.sections.splice(placeIn(chapter), 0, { title: "", parameters: {}, ...section, id });
    });
    if (rows.has(id)) open(id, focusOn);
    return id;
  }

  const indexIn = (chapter, id) => chapter.sections.findIndex((section) => section.id === id);

  async function move(id, step) {
    await change((chapter) => {
      const from = indexIn(chapter, id);
      if (from < 0 || !chapter.sections[from + step]) return;
      chapter.sections.splice(from + step, 0, ...chapter.sections.splice(from, 1));
    });
    rows.get(id)?.scrollIntoView({ block: "nearest" });
    announce(`Now section ${indexIn(shown, id) + 1} of ${shown.sections.length}.`);
  }

  async function remove(id) {
    await change((chapter) => {
      const index = indexIn(chapter, id);
      if (index < 0) return;
      const [section] = chapter.sections.splice(index, 1);
      removed.push({ section: structuredClone(section), index, title: titleOf(section) });
    });
    byId("undo-removal").focus();
  }

  async function undoRemoval() {
    if (!removed.length || !hasRoom()) return;
    const { section, index } = removed.pop();
    await change((chapter) => void (sectionIn(chapter, section.id) || chapter.sections.splice(index, 0, section)));
    rows.get(section.id)?.querySelector("summary").focus();
  }

  async function duplicate(id) {
    const section = sectionIn(shown, id);
    const copy = { ...structuredClone(section), title: section.title ? `${section.title} (copy)` : "" };
    const copyId = await add(copy, '[data-field="title"]', (chapter) => indexIn(chapter, id) + 1);
    if (!copyId) return;
    // Its answers come along. A rewording does not, since its live numbers are those of the original.
    await change(({ revisions = {} }) => {
      for (const [key, answer] of Object.entries(revisions)) if (key.startsWith(`${id}/prompt-`)) revisions[key.replace(id, copyId)] = { ...answer };
    });
  }

  function inherit(id, button) {
    open(id);
    return changeSection(id, ({ parameters }) => button.value.split(" ").forEach((name) => delete parameters[name]));
  }

  async function bytesIn(sections) {
    let bytes = 0;
    for (const path of store.pathsOf({ sections })) bytes += await store.file(path).then(({ size }) => size, () => 0);
    return bytes;
  }

  // The section that the next chosen picture is for; none for a new one.
  let pictureFor;
  function choosePicture(id) {
    pictureFor = id;
    byId("picture-file").click();
  }

  byId("picture-file").addEventListener("change", async ({ target }) => {
    const [picture] = target.files;
    if (!picture) return;
    target.value = "";
    const most = Number(list.dataset.mostBytes);
    if (picture.size + (await bytesIn(shown.sections.filter(({ id }) => id !== pictureFor))) > most) {
      return refuse(`The chapter’s files would pass ${Math.floor(most / 2 ** 20)} MB together. Choose a smaller picture, or remove a section.`);
    }
    const path = await store.keepPicture(picture);
    if (!path) return;
    const files = { file: [path] };
    if (pictureFor) await changeSection(pictureFor, (section) => Object.assign(section, { files }));
    else await add({ task: "figure", files }, '[data-field="title"]');
  });

  const actions = {
    up: (id) => move(id, -1),
    down: (id) => move(id, 1),
    edit: (id) => store.edit(id),
    reread: (id) => store.edit(id),
    reveal: (_, button) => open(button.dataset.section),
    "add-text": () => add({ task: "text" }, "textarea"),
    "add-table": () => add({ task: "table" }, "textarea"),
    picture: choosePicture,
    undo: undoRemoval,
    duplicate,
    inherit,
    remove,
  };

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const id = button?.closest("[data-id]")?.dataset.id;
    actions[button?.dataset.do]?.(id, button);
  });

  list.addEventListener("input", ({ target }) => {
    const { value, dataset } = target;
    changeSection(target.closest("[data-id]").dataset.id, (section) => {
      if (dataset.field) section[dataset.field] = value;
      else setParameter((section.parameters ??= {}), dataset.parameter, [value]);
    });
  });
  list.addEventListener("focusout", ({ target }) => target.dataset.field === "objective" && setTimeout(showList));

  onChapter((chapter) => {
    shown = chapter;
    showList();
  });
  onPreview(({ ids, sections }) => {
    outcomes = new Map(ids.map((id, index) => [id, sections[index]]));
    for (const button of form.querySelectorAll('[data-do="reveal"]')) button.dataset.section = ids[button.value];
    showList();
  });
})();
