// The forms that Undo and Redo go to. They outlast a reload, and live.js does the going.
(() => {
  const { memory } = window.chapterFour;
  const buttons = { undo: document.getElementById("undo"), redo: document.getElementById("redo") };
  const OTHER = { undo: "redo", redo: "undo" };
  const MOST_STEPS = 50;
  // Past this, the oldest are held only until a reload, so that the tab's storage always has room for the draft.
  const MOST_STORED_CHARACTERS = 150000;

  let forms = { undo: [], redo: [] };
  let entry;

  function newestThatFit(stack) {
    let room = MOST_STORED_CHARACTERS;
    return stack.slice(stack.findLastIndex(({ fields }) => (room -= fields.length) < 0) + 1);
  }

  function set(changes) {
    forms = { ...forms, ...changes };
    const focused = Object.keys(buttons).find((way) => buttons[way] === document.activeElement);
    for (const [way, button] of Object.entries(buttons)) button.disabled = !forms[way].length;
    if (buttons[focused]?.disabled) buttons[OTHER[focused]].focus();
    memory.keepSteps({ entry, undo: newestThatFit(forms.undo), redo: newestThatFit(forms.redo) });
  }

  const pushed = (stack, form) => (stack.at(-1)?.fields === form.fields ? stack : [...stack, form].slice(-MOST_STEPS));

  window.chapterFour.steps = {
    buttons,
    // They belong to an entry of the tab's history, and move on with the form to another.
    belongTo(current) {
      const kept = entry === undefined ? memory.steps() : null;
      entry = current;
      set(kept?.entry === current ? { undo: kept.undo, redo: kept.redo } : {});
    },
    next: (way) => forms[way].at(-1),
    remember: (form) => set({ undo: pushed(forms.undo, form), redo: [] }),
    went: (way, from) => set({ [way]: forms[way].slice(0, -1), [OTHER[way]]: pushed(forms[OTHER[way]], from) }),
    forget(tokens) {
      const isKept = ({ fields }) => !tokens.some((token) => fields.includes(token));
      set({ undo: forms.undo.filter(isKept), redo: forms.redo.filter(isKept) });
    },
  };
})();
