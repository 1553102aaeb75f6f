// "Drop everything": takes files from anywhere on the page, sends the useful ones, and shows how far it has come.
(() => {
  const { gather, review, counted, setText, onChapter } = window.chapterPage;
  const store = window.chapterStore;
  const byId = (id) => document.getElementById(id);
  const zone = byId("dropping");
  const bar = byId("drop-bar");
  const BROKEN_OFF = "The server could not be reached, or broke off. Check the connection, and give the files again.";
  const MOST_TRIES = 20;
  let running;

  // Without a share, the bar only shows that work goes on.
  function progress(text, share) {
    setText(byId("drop-step"), text);
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }

  function lastLineOf(text) {
    try {
      return JSON.parse(text.trimEnd().split("\n").at(-1));
    } catch {
      return {};
    }
  }

  // Not fetch, which cannot tell how much has been sent. The answer is a line for each file, and then the proposal.
  function propose(files, signal) {
    const body = new FormData();
    body.set("progress", "1");
    for (const { path, blob } of files) body.append("file", blob, path);
    const request = new XMLHttpRequest();
    request.open("POST", zone.dataset.propose);
    request.setRequestHeader("Accept", "application/json");
    request.upload.onprogress = ({ loaded, total }) => progress(`Sending ${counted(files.length, "file")}…`, loaded / total);
    request.onprogress = () => {
      const text = request.responseText;
      if (!text.endsWith("\n")) return;
      const { reading, done, total } = lastLineOf(text);
      if (reading) progress(`Reading ${Math.min(done + 1, total)} of ${total}: ${reading}`, done / total);
    };
    signal.addEventListener("abort", () => request.abort());
    return new Promise((resolve, reject) => {
      request.onloadend = () => {
        const answer = lastLineOf(request.responseText);
        if (answer.sections) resolve(answer);
        else {
          const seconds = request.status === 503 ? Number(request.getResponseHeader("Retry-After")) : answer.retry_after;
          reject(Object.assign(new Error(answer.error?.message ?? BROKEN_OFF), { seconds }));
        }
      };
      request.send(body);
    });
  }

  async function proposeInTurn(files, signal) {
    for (let tries = 1; ; tries += 1) {
      try {
        return await propose(files, signal);
      } catch (error) {
        if (!error.seconds || tries === MOST_TRIES) throw error;
        progress("The server is reading other students’ files. Trying again shortly…");
        await new Promise((resume) => setTimeout(resume, 1000 * (error.seconds + Math.random())));
        signal.throwIfAborted();
      }
    }
  }

  async function read(given, signal, isExample) {
    progress("Looking through your files…");
    const onSeen = (count) => signal.aborted || progress(`Looking through your files… ${count.toLocaleString("en")} so far`);
    const { savedChapter, files, unused, passed } = await gather(await given, signal, onSeen);
    if (savedChapter) {
      progress("Opening your saved chapter…");
      return store.openFile(savedChapter);
    }
    const answer = files.length ? await proposeInTurn(files, signal) : { sections: [], unused: [], files: {} };
    progress("Putting your study together…");
    return review({ ...answer, unused: [...answer.unused, ...unused], passed, sent: files }, { isExample, signal });
  }

  function showRunning(job) {
    const hadFocus = byId("drop-progress").contains(document.activeElement);
    running = job;
    zone.toggleAttribute("data-busy", Boolean(job));
    byId("drop-progress").hidden = !job;
    if (job) byId("cancel-drop").focus();
    else if (hadFocus) byId("choose-files").focus();
  }

  async function take(given, isExample) {
    if (running) return window.chapterFour.say("Your other files are still being read. Wait for them, or cancel.");
    const job = new AbortController();
    byId("drop-refusal").hidden = true;
    showRunning(job);
    try {
      await read(given, job.signal, isExample);
    } catch (error) {
      if (!job.signal.aborted) Object.assign(byId("drop-refusal"), { textContent: error.message, hidden: false });
    }
    if (running === job) showRunning(null);
  }

  async function example() {
    const response = await store.accepted(fetch(zone.dataset.example));
    return { files: [new File([await response.blob()], "illustrative-project.zip")] };
  }

  byId("cancel-drop").addEventListener("click", ({ detail }) => {
    if (detail > 1) return;
    running.abort();
    showRunning(null);
  });
  byId("try-example").addEventListener("click", () => take(example(), true));
  for (const kind of ["files", "folder"]) {
    const input = byId(`project-${kind}`);
    byId(`choose-${kind}`).addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      if (input.files.length) take({ files: [...input.files] });
      // So that choosing the same again is noticed.
      input.value = "";
    });
  }

  // The browser lists a chosen folder before it tells the page anything.
  for (const type of ["click", "change", "cancel"]) byId("project-folder").addEventListener(type, () => (byId("folder-note").hidden = type !== "click"));

  // A figure of the preview that is dragged counts as a file too.
  let isOwnDrag = false;
  const carriesFiles = ({ dataTransfer }) => !isOwnDrag && dataTransfer.types.includes("Files");
  let veilTimer;
  document.addEventListener("dragstart", () => (isOwnDrag = true));
  document.addEventListener("dragend", () => (isOwnDrag = false));
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    byId("drop-veil").hidden = false;
    // This event repeats while the drag lasts, which is surer than dragleave.
    clearTimeout(veilTimer);
    veilTimer = setTimeout(() => (byId("drop-veil").hidden = true), 600);
  });
  document.addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    byId("drop-veil").hidden = true;
    // The items can only be read during the event. Only a folder needs its entry.
    const given = { entries: [], files: [] };
    for (const item of [...event.dataTransfer.items].filter(({ kind }) => kind === "file")) {
      const entry = item.webkitGetAsEntry();
      if (entry?.isDirectory) given.entries.push(entry);
      else given.files.push(item.getAsFile());
    }
    take(given);
  });

  onChapter(({ sections }) => {
    zone.hidden = false;
    zone.classList.toggle("leading", !sections.length);
  });
})();
