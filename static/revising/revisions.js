// The student's changes to the text, as the store keeps them: by key, and never one in place of another.
(() => {
  const { change } = window.chapterPage;
  const { newId } = window.chapterStore;
  const paper = document.getElementById("chapter-preview");

  const revisionsOf = (chapter) => (chapter.revisions ??= {});
  const wordsOf = (revision) => [revision?.text ?? []].flat().map((piece) => piece.text ?? piece).join("");
  const ownKey = (near) => `${near.split("/")[0]}/own-${newId().slice(0, 12)}`;
  const isSame = (one, other) => JSON.stringify(one?.text) === JSON.stringify(other?.text);

  // A paragraph of the student's own that has no place is listed for reuse.
  function setAside(chapter, key, revision, why) {
    if (!wordsOf(revision).trim()) return;
    revisionsOf(chapter)[ownKey(key)] = { text: revision.text, label: [why, revision.label].filter(Boolean).join(": ") };
  }

  // Only the last of several moves in a row counts.
  function move(chapter, key, after) {
    chapter.moves ??= [];
    if (chapter.moves.at(-1)?.key === key) chapter.moves.pop();
    chapter.moves.push({ key, after });
  }

  // For one spell of typing, which began from `before`. Whatever else is stored there meanwhile is set aside.
  function writer(key, before) {
    let known = before;
    const write = (revision) =>
      change((chapter) => {
        const found = revisionsOf(chapter)[key];
        if (!isSame(found, known)) setAside(chapter, key, found, found?.example ? "Written for the example" : "Written in another tab");
        if (revision) chapter.revisions[key] = revision;
        else delete chapter.revisions[key];
        known = revision;
      });
    const cancel = () => {
      // Escape is easily pressed by mistake.
      change((chapter) => void (isSame(known, before) || setAside(chapter, key, known, "Cancelled")));
      return write(before);
    };
    return { write, cancel };
  }

  const blockAt = (key) => [...paper.querySelectorAll(".revisable")].find((block) => block.dataset.key === key);

  // Only one editor is open at a time. What was typed in another is stored already.
  function standAfter(block, guest) {
    for (const other of paper.querySelectorAll("[data-guest]")) if (other !== guest) other.remove();
    if (block.nextElementSibling === guest) return;
    const focused = guest.contains(document.activeElement) && document.activeElement;
    const { anchorNode, anchorOffset } = getSelection();
    block.after(guest);
    if (focused) focused.focus({ preventScroll: true });
    if (focused?.isContentEditable) getSelection().collapse(anchorNode, anchorOffset);
  }

  function sayWithUndo(text, undo) {
    const action = Object.assign(document.createElement("button"), { type: "button", textContent: "Undo" });
    action.addEventListener("click", () => change(undo).then(() => window.chapterFour.say("Undone")));
    window.chapterFour.say(text, { action });
  }

  const askAbout = (route, key) => window.chapterFour.ask(`${window.chapterPage.form.getAttribute("action")}/${route}/${key.split("/").map(encodeURIComponent).join("/")}`);

  window.chapterRevisions = { paper, revisionsOf, wordsOf, ownKey, setAside, move, writer, blockAt, standAfter, sayWithUndo, askAbout };
})();
