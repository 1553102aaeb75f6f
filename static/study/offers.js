// The lists under the study's table after a drop: saved plots, further tables, questions, and what was only offered.
(() => {
  const { copyOf, counted } = window.chapterPage;
  const byId = (id) => document.getElementById(id);
  const kinds = JSON.parse(byId("sections").dataset.kinds);
  const MANUSCRIPT = /chapter|thesis|manuscript|dissertation|draft|report|paper|skripsi|tesis|(^|[^a-z])bab([^a-z]|$)/i;
  const MOST_MANUSCRIPTS = 2;

  const isPlot = (item) => kinds[item.task].fields.includes("picture");
  // Reasons that differ only in the place that they name are one.
  const kindOfReason = (reason) => reason.replace(/“[^”]*”(, (cell|lines?) [\d–]+|, (sheet|under) “[^”]*”)*/g, "“…”");

  function rowOf(item, reasonAbove) {
    const row = copyOf("found-row");
    const tell = (name, text) => Object.assign(row.querySelector(`[data-part="${name}"]`), { textContent: text, hidden: !text });
    const [{ cell }] = item.sources ?? [{}];
    row.dataset.item = item.id;
    row.querySelector("input").hidden = Boolean(item.question);
    tell("title", item.title || kinds[item.task].name);
    tell("said", item.said);
    tell("source", item.source + (cell ? `, cell ${cell}` : ""));
    tell("why-not", item.why_not === reasonAbove ? "" : item.why_not);
    tell("question", item.question);
    tell("answer", `Answer in ${kinds[item.task].name}`);
    row.querySelector('[data-part="asking"]').hidden = !item.question;
    return row;
  }

  function tileOf(item, drop) {
    const tile = copyOf("plot-tile");
    tile.dataset.item = item.id;
    Object.assign(tile.querySelector("img"), { src: drop.pictureOf(item.id), alt: item.title, title: item.source });
    tile.querySelector("textarea").value = item.title;
    return tile;
  }

  function fill(holder, rows, summary) {
    holder.hidden = !rows.length;
    (holder.querySelector(":scope > :is(ul, div)")).replaceChildren(...rows);
    if (summary) Object.assign(holder, { open: false }).querySelector("summary").textContent = summary;
  }

  function groupsOf(items) {
    const groups = new Map();
    for (const item of items) groups.set(kindOfReason(item.why_not), [...(groups.get(kindOfReason(item.why_not)) ?? []), item]);
    return [...groups].map(([kind, members]) => {
      const group = copyOf("reason-group");
      const reason = members.every((item) => item.why_not === members[0].why_not) ? members[0].why_not : kind;
      fill(group, members.map((item) => rowOf(item, reason)), `${reason} (${members.length})`);
      return group;
    });
  }

  function showLeftOut(id, lines) {
    byId(id).hidden = !lines.length;
    byId(id).querySelector("ul").replaceChildren(...lines.map(({ name, reason }) => {
      const row = copyOf("left-out-row");
      row.querySelector("bdi").textContent = name;
      row.querySelector("span").textContent = reason;
      return row;
    }));
  }

  function manuscriptsIn(sent) {
    const nameOf = ({ path }) => path.split("/").at(-1);
    const written = sent.filter((file) => /\.docx$/i.test(file.path) || (/\.(tex|md)$/i.test(file.path) && MANUSCRIPT.test(nameOf(file))));
    written.sort((one, other) => MANUSCRIPT.test(nameOf(other)) - MANUSCRIPT.test(nameOf(one)) || other.blob.size - one.blob.size);
    return written.slice(0, MOST_MANUSCRIPTS).map((file) => {
      const row = copyOf("manuscript-row");
      row.querySelector("bdi").textContent = nameOf(file);
      row.querySelector("button").addEventListener("click", () => window.checkDraft(byId("dropping").dataset.check, new File([file.blob], nameOf(file))));
      return row;
    });
  }

  window.chapterPage.showOffers = (drop, { unused, passed }) => {
    const isIn = (item) => item.keep || ["same", "changed"].includes(item.status);
    const plots = drop.items.filter(isPlot);
    const sparePlots = plots.filter((item) => !isIn(item));
    fill(byId("saved-plots"), plots.filter(isIn).map((item) => tileOf(item, drop)));
    fill(byId("saved-plots").querySelector("details"), sparePlots.map((item) => tileOf(item, drop)), `${counted(sparePlots.length, "other picture")}, not ticked`);
    byId("saved-plots").hidden = !plots.length;

    const rest = drop.items.filter((item) => !isPlot(item));
    const unclear = rest.filter((item) => !isIn(item) && !item.why_not);
    const offered = rest.filter((item) => !isIn(item) && item.why_not);
    fill(byId("extra-tables"), rest.filter((item) => item.own_title && isIn(item)).map((item) => rowOf(item)));
    fill(byId("unclear"), unclear.map((item) => rowOf(item)), `${counted(unclear.length, "more needs", "more need")} an answer from you`);
    fill(byId("offered"), groupsOf(offered), `${offered.length.toLocaleString("en")} more found, and not included`);
    byId("unclear").open = unclear.length <= 2 || !rest.some(isIn);
    byId("offered").open = !rest.some(isIn);

    const namesWith = (reason) => unused.filter((file) => file.reason === reason).map(({ name }) => name).join(", ");
    showLeftOut("unused", [...new Set(unused.map(({ reason }) => reason))].map((reason) => ({ name: namesWith(reason), reason })));
    byId("unused-count").textContent = counted(unused.length, "file");
    byId("unused").open = !drop.items.length;
    showLeftOut("passed", passed.lines);
    byId("passed-summary").textContent = passed.summary;
    byId("manuscripts").replaceChildren(...manuscriptsIn(drop.sent));
  };
})();
