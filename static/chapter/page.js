// What the parts of the chapter's page share. The stored chapter is the page's only state: fields write to it, and are filled from it.
(() => {
  const form = document.getElementById("calculator");
  const store = window.chapterStore;
  const views = [];
  let writesUnderWay = 0;

  async function show() {
    const chapter = await store.load();
    // A field is ahead of the store until its write is done, and that write shows the chapter again.
    if (!writesUnderWay) views.forEach((view) => view(chapter));
  }

  async function change(edit) {
    writesUnderWay += 1;
    form.dispatchEvent(new Event("edited"));
    try {
      await store.change(edit);
    } finally {
      writesUnderWay -= 1;
      await show();
    }
  }

  const sectionIn = (chapter, id) => chapter.sections.find((section) => section.id === id);

  // Another tab may have removed the section.
  const changeSection = (id, edit) => change((chapter) => sectionIn(chapter, id) && void edit(sectionIn(chapter, id)));

  // A parameter is a text or a list of texts, and a blank one is left out.
  function setParameter(parameters, name, values) {
    const given = values.filter(Boolean);
    if (given.length) parameters[name] = given.length === 1 ? given[0] : given;
    else delete parameters[name];
  }

  const valuesOf = (parameter) => [parameter ?? []].flat();

  function fill(field, value) {
    if (field.value !== value) field.value = value;
  }

  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  // Makes `nodes` the children of `parent`, moving as few as it can. `guest` stays where it is.
  function arrange(parent, nodes, guest) {
    const focused = document.activeElement;
    const wanted = new Set([...nodes, guest]);
    for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
    let place = parent.firstElementChild;
    for (const node of nodes) {
      if (guest && place === guest && guest.nextElementSibling === node) place = node;
      if (node === place) place = place.nextElementSibling;
      else parent.insertBefore(node, place);
    }
    if (focused !== document.activeElement) (focused.isConnected ? focused : document.getElementById(focused.id))?.focus({ preventScroll: true });
  }

  // Shows `html` in `parent`. A child that the server sent before is kept, with its figure, focus and scrolling.
  const sentAs = new WeakMap();
  function patch(parent, html, guest) {
    const old = new Map();
    for (const child of parent.children) old.set(sentAs.get(child), [...(old.get(sentAs.get(child)) ?? []), child]);
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    const nodes = [...content.children].map((node) => {
      const sent = node.outerHTML;
      sentAs.set(node, sent);
      return old.get(sent)?.shift() ?? node;
    });
    arrange(parent, nodes, guest);
  }

  const copyOf = (templateId) => document.getElementById(templateId).content.firstElementChild.cloneNode(true);

  const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

  window.chapterPage = {
    form, change, changeSection, sectionIn, setParameter, valuesOf, fill, setText, arrange, patch, copyOf, counted,
    onChapter: (view) => views.push(view),
    onPreview: (view) => form.addEventListener("previewed", ({ detail }) => view(detail)),
  };

  // The store's own failures, such as a lost file, are worded for the student. Only fetch throws a TypeError.
  const asRefusal = (error) => Promise.reject(error instanceof TypeError ? error : Object.assign(error, { status: 410 }));
  window.chapterFour.sender = () => (address) => store.post(address).catch(asRefusal);
  window.chapterFour.openPrintable = () => window.chapterFour.download(`${form.getAttribute("action")}/report.html`);
  form.addEventListener("submit", (event) => event.preventDefault());
  // Leaving would cancel a write that is not yet done.
  addEventListener("beforeunload", (event) => writesUnderWay && event.preventDefault());
  document.documentElement.classList.add("has-scripts");
  store.onChange(show);
  document.addEventListener("DOMContentLoaded", show);
})();
