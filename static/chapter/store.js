// The chapter and its files, kept in this browser. When the browser will not keep them, they live in this page's memory.
(() => {
  // As in the chapter file. A chapter of version 1 stays so until the server has cut its sources down: see keeping.js.
  const VERSION = 2;
  const KEEP_UNUSED_MILLISECONDS = 24 * 3600 * 1000;
  const AT_RISK = "so your latest work is only on this page. Save the chapter file before you leave it.";
  const FULL = `This browser’s storage is full, ${AT_RISK}`;
  const DISABLED = `This browser’s storage is switched off or cannot be used, ${AT_RISK}`;
  const otherTabs = new BroadcastChannel("chapter");
  const listeners = [];
  const filesInMemory = new Map();
  // The chapter as it was last seen, and the only copy once there is trouble.
  let latest = { version: VERSION, settings: {}, sections: [], revision: 0, savedRevision: 0 };

  // randomUUID is missing on plain http.
  const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const pathsOf = ({ sections, template }) => [...new Set(sections.flatMap(({ files }) => Object.values(files ?? {}).flat()).concat(template ?? []))];
  const announce = () => listeners.forEach((listener) => listener(structuredClone(latest)));

  const answerTo = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  let opening;
  async function openDatabase() {
    const request = indexedDB.open("chapterfour", 1);
    request.onupgradeneeded = () => ["chapter", "files"].forEach((name) => request.result.createObjectStore(name));
    const database = await answerTo(request);
    database.onclose = () => (opening = null);
    return database;
  }

  async function transact(mode, work) {
    const transaction = (await (opening ??= openDatabase())).transaction(["chapter", "files"], mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore("chapter"), transaction.objectStore("files")), ended]);
    return result;
  }

  function giveUp(error) {
    if (store.trouble) return;
    store.trouble = error?.name === "QuotaExceededError" ? FULL : DISABLED;
    queueMicrotask(announce);
  }

  const blank = structuredClone(latest);
  const stored = async (records) => (await answerTo(records.get("open"))) ?? structuredClone(blank);

  async function load() {
    if (!store.trouble) {
      const found = await transact("readonly", stored).catch(giveUp);
      if (!store.trouble) latest = found;
    }
    return structuredClone(latest);
  }

  // Reading and writing in one transaction is what keeps two tabs from overwriting each other.
  async function rewrite(mutate) {
    let outcome;
    function attempt(chapter) {
      try {
        mutate(chapter);
        outcome = { chapter };
      } catch (mistake) {
        outcome = { mistake };
      }
      return outcome.chapter;
    }
    if (!store.trouble) {
      await transact("readwrite", async (records, files) => {
        const chapter = attempt(await stored(records));
        if (chapter) records.put(chapter, "open");
        await removeUnusedFiles(records, files);
      }).catch(giveUp);
    }
    if (!outcome) attempt(structuredClone(latest));
    if (outcome.mistake) throw outcome.mistake;
    latest = structuredClone(outcome.chapter);
    otherTabs.postMessage("changed");
    announce();
    return outcome.chapter;
  }

  function change(mutate, { isSaved = false } = {}) {
    return rewrite((chapter) => {
      const revision = chapter.revision + 1;
      if (!chapter.sections.length) chapter.version = VERSION;
      mutate(chapter);
      const seen = new Set();
      for (const section of chapter.sections) {
        // A section's `id` here is its `key` in a file.
        section.id ??= section.key;
        delete section.key;
        if (!section.id || seen.has(section.id)) section.id = newId();
        seen.add(section.id);
      }
      Object.assign(chapter, { revision }, isSaved && { savedRevision: revision });
    });
  }

  const forgetFiles = (paths) => transact("readwrite", (_, files) => paths.forEach((path) => files.delete(path))).catch(giveUp);

  const markSaved = (revision) => rewrite((chapter) => (chapter.savedRevision = revision));

  // As bytes, because Safari's private windows refuse to store a Blob.
  async function keepFileAt(path, blob) {
    const bytes = await blob.arrayBuffer();
    // Loading first leaves the rest of the chapter in memory if this file is the one that does not fit.
    await load();
    if (!store.trouble) await transact("readwrite", (_, files) => answerTo(files.put(bytes, path))).catch(giveUp);
    if (store.trouble) filesInMemory.set(path, bytes);
    return path;
  }

  const keepFile = (blob, name) => keepFileAt(`files/${newId()}/${name.replace(/[\\/"\p{Cc}]/gu, "_") || "file"}`, blob);

  async function file(path) {
    const bytes = filesInMemory.get(path) ?? (await transact("readonly", (_, files) => answerTo(files.get(path))).catch(giveUp));
    if (!bytes) throw new Error(`The file “${path.split("/").at(-1)}” is no longer in this browser. Remove its section and add it again.`);
    return new Blob([bytes]);
  }

  // A file outlasts its section by a day, so that Undo can bring the section back.
  async function removeUnusedFiles(records, files) {
    const used = new Set(pathsOf(await stored(records)));
    const before = (await answerTo(records.get("unused since"))) ?? {};
    const unusedSince = {};
    for (const path of await answerTo(files.getAllKeys())) {
      if (used.has(path)) continue;
      const since = before[path] ?? Date.now();
      if (Date.now() - since > KEEP_UNUSED_MILLISECONDS) files.delete(path);
      else unusedSince[path] = since;
    }
    records.put(unusedSince, "unused since");
  }

  // The server remembers files for a few minutes, so they are only sent when it asks for them.
  async function post(url, { signal, chapter } = {}) {
    const { revision, savedRevision, sections, ...rest } = chapter ?? (await load());
    const body = new FormData();
    body.set("chapter", JSON.stringify({ ...rest, sections: sections.map(({ id, ...section }) => ({ ...section, key: id })) }));
    const send = () => fetch(url, { method: "POST", body, signal, headers: { Accept: "application/json" } });
    const response = await send();
    if (response.status !== 409) return response;
    for (const path of pathsOf({ ...rest, sections })) body.set(path, await file(path), "file");
    return send();
  }

  const onChange = (listener) => void listeners.push(listener);
  const store = { trouble: "", load, change, onChange, markSaved, keepFile, keepFileAt, forgetFiles, file, post, pathsOf, newId };
  window.chapterStore = store;

  const catchUp = () => store.trouble || load().then(announce);
  otherTabs.onmessage = catchUp;
  // A page that comes back by the Back button has missed the messages.
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  // Tidying can wait for another day.
  transact("readwrite", removeUnusedFiles).catch(() => {});
})();
