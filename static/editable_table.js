// A table to type in. It writes its cells to the paste box, separated by tabs, and is redrawn only when the box or
// the upload comes to hold something else, so an answer from the server never touches what is being typed.
(() => {
  const byId = (id) => document.getElementById(id);
  const [editable, form, text] = ["editable", "calculator", "text"].map(byId);
  const body = editable.querySelector("tbody");
  const MOST_ROWS = 101;
  const MOST_COLUMNS = 30;
  const FEWEST = 2;
  const LONGEST_SHOWN = 16;
  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  const hasTotals = "totals" in editable.dataset;

  let rows = [];
  // What the rows were drawn from, or last written to.
  let source;

  const split = (tabbed) => tabbed.split(/\r?\n/).map((line) => line.split("\t"));
  const inputAt = (row, column) => (row < rows.length ? body.rows[row]?.cells[column]?.querySelector("input") : null);
  const controlAt = (row, column) => body.rows[row]?.querySelectorAll("input, button")[column];
  const placeOf = (control) => [control.closest("tr").sectionRowIndex, Math.min(control.closest("td").cellIndex, rows[0].length)];
  const fits = (cells) => cells.length > 0 && cells.length <= MOST_ROWS && cells.every((row) => row.length <= MOST_COLUMNS);

  // The box's own cells, unless it needs the server to read it.
  function typedRows() {
    const cells = split(text.value.replace(/\n+$/, ""));
    const isTable = cells[0].length >= FEWEST && cells.every((row) => row.length === cells[0].length);
    return isTable ? cells : null;
  }

  function follow() {
    const { rows: asRead, withheld } = byId("editable-cells").dataset;
    // What was typed in the table stays there, whatever it is read as.
    const typed = withheld !== undefined && text.value !== source ? null : typedRows();
    const current = typed ? text.value : (asRead ?? editable.dataset.blank);
    if (current === source) return;
    source = current;
    rows = typed ?? JSON.parse(current);
    draw();
  }

  // Tab passes it by, or the next space typed would press it. The arrow keys reach it.
  function removeButton(kind, isAllowed) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "×", disabled: !isAllowed, tabIndex: -1 });
    button.dataset.remove = kind;
    return button;
  }

  function draw() {
    editable.hidden = !fits(rows);
    body.replaceChildren();
    if (editable.hidden) return;
    rows.forEach((cells, row) => {
      const line = body.insertRow();
      for (const value of cells) {
        line.insertCell().append(Object.assign(document.createElement("input"), { value, dir: "auto", spellcheck: false, enterKeyHint: "next" }));
      }
      if (hasTotals) line.insertCell().className = "total";
      line.insertCell().append(row ? removeButton("row", rows.length > FEWEST) : "");
    });
    const last = body.insertRow();
    rows[0].forEach(() => last.insertCell().append(removeButton("column", rows[0].length > FEWEST)));
    editable.querySelector("[data-add=row]").disabled = rows.length >= MOST_ROWS;
    editable.querySelector("[data-add=column]").disabled = rows[0].length >= MOST_COLUMNS;
    label();
  }

  // Names for screen readers, and each column as wide as its text.
  function label() {
    const rowName = (row) => rows[row][0].trim() || `row ${row}`;
    rows[0].forEach((heading, column) => {
      const name = heading.trim() || `column ${column + 1}`;
      const letters = Math.min(LONGEST_SHOWN, Math.max(4, ...rows.map((cells) => cells[column].length)));
      rows.forEach((_, row) => {
        const input = inputAt(row, column);
        input.style.setProperty("--letters", letters);
        input.ariaLabel = row ? `${name} of ${column ? rowName(row) : `row ${row}`}` : `Heading of column ${column + 1}`;
      });
      body.rows[rows.length].cells[column].firstChild.ariaLabel = `Remove ${name}`;
    });
    body.querySelectorAll("[data-remove=row]").forEach((button, index) => (button.ariaLabel = `Remove ${rowName(index + 1)}`));
    if (hasTotals) showTotals();
  }

  // Each row's counts added up, so that a slip of 166 for 16 stands out.
  function showTotals() {
    const isCounted = (column) => column > 0 && !/total|mean|average|rank|^\s*(n|no\.?|sd|group|criterion|statement)\s*$/i.test(rows[0][column]);
    body.querySelectorAll(".total").forEach((cell, row) => {
      const counts = rows[row].filter((value, column) => isCounted(column) && /^\s*\d+\s*$/.test(value));
      const total = counts.length ? counts.reduce((sum, count) => sum + Number(count), 0) : "";
      cell.textContent = row ? total : "Total";
    });
  }

  function write() {
    text.value = source = rows.map((cells) => cells.join("\t")).join("\n");
  }

  // A change of shape, which Undo can take back.
  function change(edit, row, column, announcement = "input") {
    edit();
    draw();
    write();
    editable.dispatchEvent(new Event(announcement, { bubbles: true }));
    inputAt(Math.min(row, rows.length - 1), Math.min(column, rows[0].length - 1))?.focus();
  }

  function grow(height, width) {
    while (rows.length < height) rows.push(rows[0].map(() => ""));
    for (const cells of rows) while (cells.length < width) cells.push("");
  }

  body.addEventListener("input", ({ target }) => {
    const [row, column] = placeOf(target);
    rows[row][column] = target.value.replaceAll("\t", " ");
    write();
    label();
  });

  editable.addEventListener("click", ({ target, detail }) => {
    const { add, remove, clear } = target.dataset;
    if (!target.matches("button") || inputAt(0, 0).readOnly) return;
    if (add === "row") change(() => grow(rows.length + 1, 0), rows.length, 0);
    if (add === "column") change(() => grow(0, rows[0].length + 1), 0, rows[0].length);
    // What was chosen for the old data, or came with an example, goes too.
    if (clear !== undefined) change(() => (rows = JSON.parse(editable.dataset.blank)), 1, 0, "reread");
    // The second click of a double click would remove what has moved under it.
    if (!remove || detail > 1) return;
    const [row, column] = placeOf(target);
    if (remove === "row") change(() => rows.splice(row, 1), row, 0);
    else change(() => rows.forEach((cells) => cells.splice(column, 1)), 0, column);
  });

  body.addEventListener("keydown", (event) => {
    const control = event.target;
    if (!control.matches("input, button") || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    const [row, column] = placeOf(control);
    const move = event.shiftKey ? null : MOVES[event.key];
    const isInput = control.matches("input");
    const movesCaret = isInput && move && ((move[1] < 0 && control.selectionStart > 0) || (move[1] > 0 && control.selectionEnd < control.value.length));
    let next;
    if (event.key === "Enter" && isInput) {
      const inputs = [...body.querySelectorAll("input")];
      next = inputs[inputs.indexOf(control) + (event.shiftKey ? -1 : 1)] ?? control;
    } else if (move && !movesCaret) {
      next = controlAt(row + move[0], column + move[1]);
    }
    // A held arrow key stops at the last cell.
    if (!next || (event.repeat && next.matches("button"))) return;
    event.preventDefault();
    next.focus();
    next.select?.();
  });

  // A range from a spreadsheet fills the cells from here. Any other layout is for the server to read.
  body.addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text/plain").replace(/[\r\n]+$/, "");
    if (!/[\t\n]/.test(pasted) || !event.target.matches("input") || event.target.readOnly) return;
    event.preventDefault();
    const [top, left] = placeOf(event.target);
    const cells = split(pasted);
    const [height, width] = [top + cells.length, left + cells[0].length];
    const isRange = cells.every((row) => row.length === cells[0].length) && (pasted.includes("\t") || !/[,;|:]\s*\S.*\d|\s\d\S*\s+\d/.test(pasted));
    if (isRange && top + left > 0 && height <= MOST_ROWS && width <= MOST_COLUMNS) {
      return change(() => {
        grow(height, width);
        cells.forEach((row, index) => rows[top + index].splice(left, row.length, ...row));
      }, top, left);
    }
    text.value = pasted;
    form.dispatchEvent(new Event("reread"));
  });

  text.addEventListener("input", () => typedRows() && !("waits" in editable.dataset) && follow());
  form.addEventListener("updated", follow);
  follow();
})();
