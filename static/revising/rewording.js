// Rewording a text where it stands. Its live pieces are whole things that can be moved or deleted, but not typed in.
(() => {
  const { change, copyOf, onPreview } = window.chapterPage;
  const { writer, blockAt, standAfter, askAbout } = window.chapterRevisions;
  const editor = copyOf("wording-editor");
  const box = editor.querySelector(".wording");
  const menu = editor.querySelector("select");
  const PIECES = "application/x-chapterfour-pieces";
  // `key` is the text's, and `block` that of the block which the editor stands after.
  let open;
  let caret;

  function nodeOf(piece) {
    if (typeof piece === "string") return document.createTextNode(piece);
    const node = Object.assign(document.createElement("span"), { contentEditable: "false", textContent: piece.text });
    Object.assign(node.dataset, { live: piece.kind, key: piece.key });
    node.classList.toggle("stale-piece", Boolean(piece.is_stale));
    return node;
  }

  // Only text and live pieces are read, so no formatting can come along.
  function piecesIn(parent, pieces = []) {
    const add = (text) => (typeof pieces.at(-1) === "string" ? (pieces[pieces.length - 1] += text) : pieces.push(text));
    for (const node of parent.childNodes) {
      if (node.nodeType === Node.TEXT_NODE) add(node.data);
      else if (node.dataset?.live) pieces.push({ kind: node.dataset.live, key: node.dataset.key, text: node.textContent });
      else {
        if (/^(BR|DIV|P)$/.test(node.nodeName)) add("\n");
        piecesIn(node, pieces);
      }
    }
    return pieces;
  }

  function store() {
    const text = piecesIn(box);
    const isBlank = !box.textContent.trim();
    // Emptied, a note is left out, and anything else is ours again.
    return open.writing.write({ ...open.about, text: isBlank ? [] : text, removed: isBlank && open.key.endsWith("/note") });
  }

  function insert(pieces) {
    box.focus();
    const range = caret && box.contains(caret.startContainer) ? caret : atEnd();
    const nodes = document.createDocumentFragment();
    nodes.append(...pieces.map(nodeOf));
    range.deleteContents();
    range.insertNode(nodes);
    getSelection().collapse(range.endContainer, range.endOffset);
    store();
  }

  function atEnd() {
    getSelection().collapse(box, box.childNodes.length);
    return getSelection().getRangeAt(0);
  }

  function fillMenu(offered) {
    const groups = new Map();
    for (const [index, { group, label }] of offered.entries()) {
      if (!groups.has(group)) groups.set(group, Object.assign(document.createElement("optgroup"), { label: group }));
      groups.get(group).append(new Option(label, index));
    }
    menu.replaceChildren(...groups.values());
    menu.parentElement.hidden = !offered.length;
  }

  // `after` is the block to stand after while the text is not yet in the preview.
  async function reword(key, { label, after, onClose }) {
    const before = (await window.chapterStore.load()).revisions?.[key];
    const { text, about, offered, is_mine: isMine } = await (await askAbout("text", key)).json();
    const block = key.replace(/\/note$/, "");
    const place = blockAt(block) ?? blockAt(after);
    if (!place) return;
    open = { key, block, about, offered, onClose, writing: writer(key, isMine || !before?.text?.length ? before : undefined) };
    box.setAttribute("aria-label", label);
    box.replaceChildren(...text.map(nodeOf));
    fillMenu(offered);
    standAfter(place, editor);
    settle();
    box.focus({ preventScroll: true });
    caret = atEnd();
    editor.scrollIntoView({ block: "nearest" });
  }

  // A paragraph or heading gives way to its editor. A table stays in sight above its caption's.
  function settle() {
    const block = blockAt(open.block);
    if (block) standAfter(block, editor);
    editor.classList.toggle("in-place", ["paragraph", "heading"].includes(block?.dataset.kind));
  }

  function close() {
    const { key, block, onClose } = open;
    const neighbour = editor.previousElementSibling?.dataset.key;
    editor.remove();
    if (key.includes("/own-") && !box.textContent.trim()) change((chapter) => void (chapter.revisions?.[key]?.text?.length || delete chapter.revisions?.[key]));
    onClose(block, neighbour);
  }

  const actions = {
    insert: () => insert([open.offered[menu.value].piece]),
    done: close,
    cancel: () => (open.writing.cancel(), close()),
  };
  editor.addEventListener("click", ({ target }) => actions[target.dataset.wording]?.());
  editor.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") actions.cancel();
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) close();
    else return;
    event.preventDefault();
  });

  box.addEventListener("input", store);
  box.addEventListener("beforeinput", (event) => {
    if (/^format|Drop$|Drag$/.test(event.inputType)) event.preventDefault();
    if (event.inputType !== "insertParagraph") return;
    event.preventDefault();
    document.execCommand("insertLineBreak");
  });
  for (const type of ["copy", "cut"]) {
    box.addEventListener(type, (event) => {
      const range = getSelection().getRangeAt(0);
      event.clipboardData.setData("text/plain", range.toString());
      event.clipboardData.setData(PIECES, JSON.stringify(piecesIn(range.cloneContents())));
      event.preventDefault();
      if (type === "cut" && !range.collapsed) document.execCommand("delete");
    });
  }
  box.addEventListener("paste", (event) => {
    event.preventDefault();
    caret = getSelection().getRangeAt(0);
    const pieces = event.clipboardData.getData(PIECES);
    if (pieces) insert(JSON.parse(pieces));
    else document.execCommand("insertText", false, event.clipboardData.getData("text/plain"));
  });
  box.addEventListener("blur", () => {
    if (box.contains(getSelection().anchorNode)) caret = getSelection().getRangeAt(0).cloneRange();
  });

  onPreview(() => editor.isConnected && settle());
  window.chapterRevisions.reword = reword;
})();
