// Counts pictures by class from folders such as train/ripe/, by their paths alone. Only the counts are sent.
(() => {
  const splits = JSON.parse(document.getElementById("dropping").dataset.splits);
  const COLUMNS = { training: "Train", validation: "Validation", test: "Test" };
  const PICTURE = /\.(png|jpe?g|webp|bmp|gif|tiff?|heic|dcm)$/i;
  // A detector keeps images/ and labels/ there, and a system its own hidden folders.
  const NO_CLASS = /^(images?|imgs?|labels?|masks?|annotations?|\..*)$/i;
  const HIDDEN = /(^|\/)(\.[^/.]|__MACOSX\/)/;
  // Fewer are likelier a few plots for each model than a data set.
  const FEWEST_IN_A_CLASS = 10;

  // As in "Train", "seg_test" and "training set". A name with two such words is no one set.
  function splitOf(folder) {
    const words = folder.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().split(/[^a-z]+/);
    const named = new Set(words.filter((word) => Object.hasOwn(splits, word)).map((word) => splits[word]));
    return named.size === 1 ? [...named].find((split) => split in COLUMNS) : undefined;
  }

  // For each folder that holds the sets: the folders of each set, and each class's counts by set.
  function tallied(paths) {
    const roots = new Map();
    for (const path of new Set(paths.filter((each) => PICTURE.test(each) && !HIDDEN.test(each)))) {
      const folders = path.split("/").slice(0, -1);
      const [setFolder = "", label] = folders.slice(-2);
      const split = splitOf(setFolder);
      if (!label || !split || NO_CLASS.test(label)) continue;
      const root = folders.slice(0, -2).map((name) => `${name}/`).join("");
      if (!roots.has(root)) roots.set(root, { setFolders: new Map(), classes: new Map() });
      const { setFolders, classes } = roots.get(root);
      setFolders.set(setFolder, split);
      if (!classes.has(label)) classes.set(label, {});
      classes.get(label)[split] = (classes.get(label)[split] ?? 0) + 1;
    }
    return roots;
  }

  // With train/ beside train_augmented/, there is no telling which was used.
  function isDataSet({ setFolders, classes }) {
    const isPlain = new Set(setFolders.values()).size === setFolders.size;
    return isPlain && classes.size > 1 && [...classes.values()].some(({ training }) => training >= FEWEST_IN_A_CLASS);
  }

  function asCsv({ setFolders, classes }) {
    const sets = Object.keys(COLUMNS).filter((split) => [...setFolders.values()].includes(split));
    const labels = [...classes.keys()].sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
    const rows = labels.map((label) => [`"${label.replaceAll('"', '""')}"`, ...sets.map((split) => classes.get(label)[split] ?? 0)]);
    return [["Class", ...sets.map((split) => COLUMNS[split])], ...rows].join("\n");
  }

  window.chapterPage.classCounts = (paths) =>
    [...tallied(paths)].filter(([, tally]) => isDataSet(tally)).map(([root, tally]) => ({ path: `${root}class counts of the folders.csv`, blob: new Blob([asCsv(tally)]) }));
})();
