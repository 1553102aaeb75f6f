// From what was dropped or chosen to the few files that are worth sending. The rest are judged by name, and never opened.
(() => {
  const { membersOf, counted, classCounts } = window.chapterPage;
  const settings = document.getElementById("dropping").dataset;
  const rules = Object.entries(JSON.parse(settings.rules)).map(([kind, source]) => [kind, new RegExp(source, "i")]);
  const NOUNS = {
    code: ["file of code", "files of code"],
    weights: ["file of weights", "files of weights"],
    images: ["training image or data file", "training images or data files"],
    crowd: ["file that lies among very many of its kind", "files that lie among very many of their kind"],
    system: ["hidden or environment item"],
  };
  // More than this are a data set, whatever their folder is called.
  const CROWD = { picturesInFolder: 30, pictures: 100, alikeInFolder: 200 };
  const EXAMPLES = 3;
  const CHAPTER_INDEX = /^([^/]+\/)?chapter\.json$/;
  const megabytes = (bytes) => `${Math.floor(bytes / 2 ** 20)} MB`;
  const kindOf = (path) => rules.find(([, rule]) => rule.test(path))?.[0];
  // A picture whose name does not speak of results.
  const isPlainPicture = (path) => kindOf(`images/${path}`) === "images";
  const called = (owner, method) => new Promise((resolve, reject) => owner[method](resolve, reject));

  class Gathering {
    wanted = [];
    unused = [];
    passed = Object.fromEntries(Object.keys(NOUNS).map((kind) => [kind, []]));
    paths = [];

    constructor(isAlone, signal, onSeen) {
      Object.assign(this, { isAlone, signal, onSeen });
    }

    leaveOut(name, reason) {
      this.unused.push({ name, reason });
    }

    passesOver(path) {
      this.paths.push(path);
      const kind = kindOf(path);
      if (kind) this.passed[kind].push(path);
      return Boolean(kind);
    }

    passOverCrowds(groupOf, most) {
      const groups = this.wanted.map(({ path }) => groupOf(path));
      const sizes = new Map();
      for (const group of groups) sizes.set(group, (sizes.get(group) ?? 0) + 1);
      this.wanted = this.wanted.filter(({ path }, place) => {
        const isInCrowd = groups[place] && sizes.get(groups[place]) > most;
        if (isInCrowd) this.passed.crowd.push(path);
        return !isInCrowd;
      });
    }

    passOverDataSets() {
      const folderOf = (path) => `/${path.slice(0, path.lastIndexOf("/") + 1)}`;
      this.passOverCrowds((path) => isPlainPicture(path) && folderOf(path), CROWD.picturesInFolder);
      this.passOverCrowds(isPlainPicture, CROWD.pictures);
      this.passOverCrowds((path) => folderOf(path) + path.split(".").at(-1), CROWD.alikeInFolder);
    }

    async walk(entry) {
      const path = entry.fullPath.slice(1);
      if (entry.isFile) {
        if (!this.passesOver(path)) await this.take(path, () => called(entry, "file"));
      } else if (kindOf(`${path}/`) === "system") this.passesOver(`${path}/`);
      else {
        const reader = entry.createReader();
        for (let batch; (batch = await called(reader, "readEntries")).length; ) {
          await this.walkAll(batch);
          this.onSeen(this.paths.length);
        }
      }
    }

    async walkAll(entries) {
      for (const entry of entries) {
        this.signal.throwIfAborted();
        await this.walk(entry).catch(() => this.leaveOut(entry.fullPath.slice(1), "The browser could not open it."));
      }
    }

    async takeAll(files) {
      for (const file of files) {
        const path = file.webkitRelativePath || file.name;
        if (!this.passesOver(path)) await this.take(path, async () => file);
      }
    }

    async take(path, open) {
      if (!/\.zip$/i.test(path)) return void this.wanted.push({ path, open });
      const file = await open();
      const members = await membersOf(file).catch(() => null);
      if (!members) return this.leaveOut(path, "The zip is damaged or was cut short. Use another copy, or drop its folder.");
      if (members.some((member) => CHAPTER_INDEX.test(member.path))) {
        this.savedChapter = file;
        return this.leaveOut(path, "It is a saved chapter. Drop it by itself to open it.");
      }
      const folder = this.isAlone ? "" : `${path}/`;
      for (const member of members) {
        const inside = folder + member.path;
        if (this.passesOver(inside)) continue;
        if (/\.zip$/i.test(inside)) this.leaveOut(inside, "It is a zip inside a zip. Unpack the outer one, and drop this.");
        else this.wanted.push({ ...member, path: inside });
      }
    }

    // The smallest go first, so that one huge file cannot crowd out the rest.
    async opened() {
      const files = [];
      let room = Number(settings.mostBytes);
      for (const each of this.wanted) each.size ??= await each.open().then(({ size }) => size, () => 0);
      for (const { path, size, open } of this.wanted.toSorted((one, other) => one.size - other.size)) {
        this.signal.throwIfAborted();
        if (size > settings.mostFileBytes) this.leaveOut(path, `It is over ${megabytes(settings.mostFileBytes)}, so it was not sent. Keep only the columns you need.`);
        else if (size > room) this.leaveOut(path, `One drop takes ${megabytes(settings.mostBytes)}, so it was not sent. Drop it by itself.`);
        else if (files.length >= settings.mostFiles) this.leaveOut(path, `One drop takes ${counted(Number(settings.mostFiles), "file")}, so it was not sent. Drop it by itself.`);
        else {
          // Copied now, since a file that cannot be read later would fail the whole request.
          try {
            files.push({ path, blob: new Blob([await (await open()).arrayBuffer()]) });
            room -= size;
          } catch (error) {
            this.leaveOut(path, error.cause === "zip" ? error.message : "It is damaged, or the browser could not open it.");
          }
        }
      }
      return files.sort((one, other) => one.path.localeCompare(other.path, "en", { numeric: true }));
    }

    whatWasPassed() {
      const lines = Object.entries(this.passed).filter(([, paths]) => paths.length).map(([kind, paths]) => ({
        name: counted(paths.length, ...NOUNS[kind]),
        reason: paths.slice(0, EXAMPLES).join(", ") + (paths.length > EXAMPLES ? ", …" : ""),
      }));
      return { lines, summary: lines.map(({ name }) => name).join(", ") };
    }
  }

  const isChapterJson = async ({ path, blob }) => {
    if (!/\.json$/i.test(path) || blob.size > settings.mostText) return false;
    const content = await new Response(blob).json().catch(() => null);
    return Boolean(content?.version) && Array.isArray(content.sections);
  };

  // Gives { savedChapter } if that is all there is, or else { files, unused, passed }.
  window.chapterPage.gather = async ({ entries = [], files = [] }, signal, onSeen) => {
    const gathering = new Gathering(!entries.length && files.length === 1, signal, onSeen);
    await gathering.walkAll(entries);
    await gathering.takeAll(files);
    gathering.passOverDataSets();
    const opened = await gathering.opened();
    signal.throwIfAborted();
    if (gathering.isAlone) {
      const only = opened.length === 1 && opened[0];
      const savedChapter = only && (await isChapterJson(only)) ? new File([only.blob], only.path) : gathering.savedChapter;
      if (savedChapter) return { savedChapter };
    }
    return { files: [...opened, ...classCounts(gathering.paths)], unused: gathering.unused, passed: gathering.whatWasPassed() };
  };
})();
