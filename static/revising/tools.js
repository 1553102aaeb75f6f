// What can be done with one block of the preview, and with what was set aside.
(() => {
  const { change, copyOf, patch, setText, counted, onPreview } = window.chapterPage;
  const { paper, revisionsOf, ownKey, setAside, move, blockAt, standAfter, sayWithUndo, askAbout, reword } = window.chapterRevisions;
  const { say, sayFailure } = window.chapterFour;
  const byId = (id) => document.getElementById(id);
  const tools = copyOf("block-tools");
  const origins = tools.querySelector(".origins");
  const REWORD = { table: "Reword caption", figure: "Reword caption", equation: "Reword its sentence" };
  const NUMBER = /\[[^[\]]*\d%?\]|[<>]?−?[\d.,]*\d%?/g;
  let chosen;
  // The text from the list that is waiting for a place.
  let carried;
  // The blocks to focus, the first that there is, once the preview has caught up.
  let toFocus = [];

  const button = (name) => tools.querySelector(`[data-revise="${name}"]`);
  const allBlocks = () => [...paper.querySelectorAll(".revisable")];

  function showTools() {
    const { kind, state } = blockAt(chosen).dataset;
    const offered = {
      put: Boolean(carried),
      note: kind === "table" || kind === "figure",
      restore: state === "reworded",
      origins: kind !== "heading",
      ...Object.fromEntries(["up", "down", "remove"].map((name) => [name, kind !== "heading"])),
    };
    for (const [name, isOffered] of Object.entries(offered)) button(name).hidden = !isOffered;
    setText(button("edit"), state === "own" ? "Edit" : (REWORD[kind] ?? "Reword"));
    standAfter(blockAt(chosen), tools);
  }

  function choose(block) {
    chosen = block.dataset.key;
    origins.hidden = true;
    showTools();
    button(carried ? "put" : "edit").focus({ preventScroll: true });
    tools.scrollIntoView({ block: "nearest" });
  }

  function focusOn(...keys) {
    (keys.map(blockAt).find(Boolean)?.querySelector(".handle") ?? byId("prompts")).focus({ preventScroll: true });
    toFocus = blockAt(keys[0]) ? [] : keys;
  }

  const edit = (key, label, after) => reword(key, { label, after, onClose: focusOn });

  function step(key, by) {
    const blocks = allBlocks();
    const place = blocks.indexOf(blockAt(key)) + by;
    if (!blocks[place]) return;
    const after = blocks[by > 0 ? place : place - 1]?.dataset.key ?? "";
    return change((chapter) => move(chapter, key, after));
  }

  async function remove(key) {
    const example = "example" in blockAt(key).dataset;
    const neighbour = allBlocks()[allBlocks().indexOf(blockAt(key)) - 1]?.dataset.key;
    tools.remove();
    focusOn(neighbour);
    await change((chapter) => {
      const found = revisionsOf(chapter)[key];
      const isLeftOver = found?.example && !example;
      if (isLeftOver) setAside(chapter, key, found, "Written for the example");
      chapter.revisions[key] = { ...(isLeftOver ? {} : found), example, removed: true };
    });
    sayWithUndo("Removed. It is listed under “Set aside”.", (chapter) => void delete revisionsOf(chapter)[key]?.removed);
  }

  async function restore(...keys) {
    focusOn(keys[0].replace(/\/note$/, ""));
    await change((chapter) => {
      for (const key of keys) {
        setAside(chapter, key, revisionsOf(chapter)[key], "Before restoring");
        delete chapter.revisions[key];
      }
    });
    say("Our wording is back. Yours is listed under “Set aside”.");
  }

  async function keep(key) {
    const { about } = await (await askAbout("text", key)).json();
    focusOn(key.replace(/\/note$/, ""));
    await change((chapter) => void Object.assign(revisionsOf(chapter)[key] ?? {}, about));
  }

  async function addAfter(after, key = ownKey(after), take = () => ({ text: [] })) {
    await change((chapter) => {
      revisionsOf(chapter)[key] = take(chapter);
      move(chapter, key, after);
    });
    return key;
  }

  async function put(after) {
    const from = carried;
    carried = undefined;
    tools.remove();
    say("Placed");
    // It stays of its own section, whose names it holds.
    const key = await addAfter(after, ownKey(from), (chapter) => {
      const { text = [] } = revisionsOf(chapter)[from] ?? {};
      delete chapter.revisions[from];
      return { text };
    });
    focusOn(key, after);
  }

  // With `clicked`, only that number's working is shown, and opened.
  async function showOrigins(key, clicked) {
    const html = await (await askAbout("origins", key)).text();
    if (key !== chosen) return;
    origins.innerHTML = html;
    origins.hidden = false;
    if (clicked) {
      const digits = (text) => text.replace(/\D/g, "").replace(/^0+/, "");
      const isClicked = ({ dataset }) => digits(dataset.number) === digits(clicked.text) && dataset.cell === clicked.cell;
      for (const each of origins.querySelectorAll("[data-number]")) isClicked(each) ? (each.open = true) : each.remove();
      const none = origins.querySelector('[data-part="no-working"]');
      none.hidden = Boolean(origins.querySelector("[data-number]"));
      none.firstElementChild.textContent = clicked.text;
    }
    origins.focus({ preventScroll: true });
    tools.scrollIntoView({ block: "nearest" });
  }

  function numberAt({ clientX, clientY, target }) {
    const position = document.caretPositionFromPoint?.(clientX, clientY) ?? document.caretRangeFromPoint(clientX, clientY);
    const node = position?.offsetNode ?? position?.startContainer;
    const offset = position?.offset ?? position?.startOffset;
    const found = [...(node?.data ?? "").matchAll(NUMBER)].find((each) => each.index <= offset && offset <= each.index + each[0].length);
    const isLabel = found && /(Table|Figure|Fig\.|Equation)\s$/i.test(node.data.slice(0, found.index));
    if (!found || isLabel || target.closest(".caption, h3, h4, h5, h6, thead, sub, sup, math")) return;
    const cell = target.closest("td");
    return { text: found[0], cell: cell ? `${cell.parentElement.sectionRowIndex},${cell.cellIndex}` : "" };
  }

  const actions = {
    edit: (key) => edit(key, "Your wording"),
    note: (key) => edit(`${key}/note`, "The note"),
    restore: (key) => restore(key, `${key}/note`),
    add: async (key) => edit(await addAfter(key), "Your paragraph", key),
    up: (key) => step(key, -1),
    down: (key) => step(key, 1),
    origins: (key) => showOrigins(key),
    close: (key) => (tools.remove(), focusOn(key)),
    remove,
    keep,
    put,
  };

  async function onClick(event) {
    const { target } = event;
    if (target.dataset.revise) return actions[target.dataset.revise](target.closest("[data-text]")?.dataset.text ?? chosen);
    const block = target.closest(".revisable");
    const isHandle = target.matches(".handle");
    const isOtherwiseMeant = target.closest("button, [data-slot], .to-review") || !getSelection().isCollapsed;
    if (!block || (isOtherwiseMeant && !isHandle)) return;
    // Before the tools move, and the text with them.
    const number = !isHandle && numberAt(event);
    choose(block);
    if (number) await showOrigins(chosen, number);
  }
  paper.addEventListener("click", (event) => onClick(event).catch(sayFailure));
  tools.addEventListener("keydown", ({ key }) => key === "Escape" && actions.close(chosen));

  const aside = byId("aside");
  const asideActions = {
    back: (key) =>
      change((chapter) => {
        const revision = revisionsOf(chapter)[key];
        if (revision?.text?.some(Boolean)) delete revision.removed;
        else delete chapter.revisions[key];
      }),
    place(key) {
      carried = key;
      tools.remove();
      say("Choose the paragraph, table or figure that it should follow.", { stays: true });
      paper.querySelector(".handle")?.focus();
    },
    async delete(key) {
      let deleted;
      await change((chapter) => {
        deleted = revisionsOf(chapter)[key];
        delete chapter.revisions[key];
      });
      sayWithUndo("Deleted.", (chapter) => setAside(chapter, key, deleted));
    },
  };
  aside.addEventListener("click", ({ target }) => {
    if (!target.dataset.aside) return;
    byId("prompts").focus({ preventScroll: true });
    asideActions[target.dataset.aside](target.closest("[data-text]").dataset.text);
  });

  let reviewed = -1;
  byId("next-review").addEventListener("click", () => {
    const all = paper.querySelectorAll(".to-review");
    const next = all[(reviewed = (reviewed + 1) % all.length)];
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "center" });
  });

  onPreview((preview) => {
    const list = aside.querySelector("ul");
    patch(list, preview.aside);
    aside.hidden = !list.children.length;
    setText(byId("aside-count"), String(list.children.length));
    const toReview = paper.querySelectorAll(".to-review").length;
    byId("next-review").hidden = !toReview;
    setText(byId("next-review"), `Review ${counted(toReview, "text")}`);
    if (toFocus.length && !paper.querySelector("[data-guest]")) focusOn(...toFocus);
    toFocus = [];
    if (!tools.isConnected) return;
    if (!blockAt(chosen)) return tools.remove();
    origins.hidden = true;
    showTools();
    if (tools.contains(document.activeElement)) tools.scrollIntoView({ block: "nearest" });
  });
})();
