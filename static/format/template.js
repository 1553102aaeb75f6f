// The department's Word template: choosing it, saying what was taken from it, and removing it.
(() => {
  const { form, change, setText, onChapter } = window.chapterPage;
  const store = window.chapterStore;
  const byId = (id) => document.getElementById(id);
  const { route, mostBytes } = byId("template").dataset;
  const paper = byId("chapter-preview");
  const FROM_TEMPLATE = "As in the template";
  const fields = ["paper", "margins", "font", "font_size", "spacing", "align"].map((name) => form.elements[name]);
  const usual = new Map(fields.map((field) => [field, field.options ? field.querySelector("[selected]") : field.placeholder]));
  let shown;

  function refuse(message) {
    setText(byId("template-refusal"), message);
    byId("template-refusal").hidden = !message;
    if (message) byId("template").open = true;
  }

  // A setting that is left blank follows the template, and must not look like Letter or Times.
  function showDefault(field, hasTemplate, isSet) {
    if (!field.options) {
      field.placeholder = hasTemplate ? FROM_TEMPLATE : usual.get(field);
      return;
    }
    const chosen = field.value;
    field.querySelector("[value='']")?.remove();
    usual.get(field).defaultSelected = !hasTemplate;
    if (hasTemplate) field.prepend(new Option(FROM_TEMPLATE, "", true));
    field.value = isSet ? chosen : field.querySelector("[selected]").value;
  }

  function showTaken({ taken = [], look }) {
    byId("template-taken").replaceChildren(...taken.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
    paper.classList.toggle("on-template", Boolean(look));
    for (const [name, value] of Object.entries(look ?? {})) paper.style.setProperty(`--page-${name}`, value);
  }

  onChapter(async ({ version, settings, template }) => {
    const wanted = JSON.stringify([template, template && fields.map(({ name }) => settings[name])]);
    if (wanted === shown) return;
    shown = wanted;
    setText(byId("template-name"), template ? `: ${template.split("/").at(-1)}` : "");
    setText(byId("choose-template"), template ? "Choose another…" : "Choose a template…");
    byId("remove-template").hidden = !template;
    byId("template-offer").hidden = Boolean(template);
    for (const field of fields) showDefault(field, Boolean(template), field.name in settings);
    if (!template) return showTaken({});
    try {
      const response = await store.accepted(store.post(`${route}/taken`, { chapter: { version, settings, template, sections: [] } }));
      const answer = await response.json();
      if (wanted === shown) showTaken(answer);
    } catch (error) {
      if (wanted !== shown) return;
      // The next change asks again.
      shown = undefined;
      refuse(error.message);
    }
  });

  async function choose(file) {
    if (file.size > mostBytes) throw new Error(`The template is over ${mostBytes / 2 ** 20} MB. Delete its pictures in a copy.`);
    const body = new FormData();
    body.set("template", file);
    const response = await store.accepted(fetch(route, { method: "POST", body, headers: { Accept: "application/json" } }));
    const { name, data } = await response.json();
    const path = await store.keepFile(store.blobOf(data), name);
    await change((chapter) => void (chapter.template = path));
  }

  byId("choose-template").addEventListener("click", () => byId("template-file").click());
  byId("template-file").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    refuse("");
    setText(byId("choose-template"), "Reading the template…");
    await choose(file).catch((error) => refuse(`${error.message} Your chapter is as it was.`));
    setText(byId("choose-template"), byId("remove-template").hidden ? "Choose a template…" : "Choose another…");
    // So that choosing the same file again is noticed.
    target.value = "";
  });
  byId("remove-template").addEventListener("click", async () => {
    refuse("");
    byId("choose-template").focus();
    await change((chapter) => void delete chapter.template);
  });
})();
