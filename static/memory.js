// What outlasts a reload. The tab keeps its drafts and its steps of Undo. The browser keeps the tokens of this page's
// uploads, so that any tab can delete them.
(() => {
  const page = document.getElementById("calculator").getAttribute("action");

  function read(storage, name) {
    try {
      return JSON.parse(window[storage].getItem(`${page} ${name}`));
    } catch {
      return null;
    }
  }

  // Says whether it was kept.
  function write(storage, name, value) {
    try {
      window[storage].removeItem(`${page} ${name}`);
      if (value) window[storage].setItem(`${page} ${name}`, JSON.stringify(value));
      return true;
    } catch {
      // Storage is full or switched off. The page works on, and only a reload forgets.
      return false;
    }
  }

  let unsaved = [];
  const tokens = () => [...new Set([...(read("localStorage", "stored") ?? []), ...unsaved])];
  function keepTokens(all) {
    unsaved = write("localStorage", "stored", all.length ? all : null) ? [] : all;
  }

  window.chapterFour.memory = {
    draft: (entry) => read("sessionStorage", `draft ${entry}`),
    keepDraft: (entry, draft) => write("sessionStorage", `draft ${entry}`, draft),
    lastEntry: () => read("sessionStorage", "entry"),
    keepEntry: (entry) => write("sessionStorage", "entry", entry),
    steps: () => read("sessionStorage", "steps"),
    keepSteps: (steps) => write("sessionStorage", "steps", steps),
    tokens,
    addToken: (token) => keepTokens([...tokens(), token]),
    dropTokens: (gone) => gone.length && keepTokens(tokens().filter((token) => !gone.includes(token))),
  };
})();
