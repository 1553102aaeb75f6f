// Sends chosen or dropped files with a progress bar.
(() => {
  const form = document.getElementById("calculator");
  const progress = document.getElementById("upload-progress");
  const message = document.getElementById("upload-message");
  const pictureNote = document.getElementById("picture-progress");
  const LARGEST_FILE = 100 * 2 ** 20;
  let current;

  function refuse(text) {
    sayOfPicture("");
    message.textContent = text;
    message.hidden = false;
  }

  function sayOfPicture(text) {
    if (pictureNote) pictureNote.textContent = text;
    if (text) pictureNote?.scrollIntoView({ block: "nearest" });
  }
  form.addEventListener("updated", () => progress.hidden && sayOfPicture(""));

  function send(files, field) {
    document.getElementById("paste-panel")?.setAttribute("open", "");
    message.hidden = true;
    const tooLarge = files.find((file) => file.size > LARGEST_FILE);
    if (tooLarge) return refuse(`The file “${tooLarge.name}” is over 100 MB. Keep only the columns you need.`);
    const body = new FormData();
    files.forEach((file) => body.append(field, file));
    body.append("upload", document.getElementById("upload").value);
    const request = (current = new XMLHttpRequest());
    request.open("POST", `${form.getAttribute("action")}/upload`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
    request.upload.onload = () => progress.removeAttribute("value");
    request.onloadend = () => {
      // An upload that a later one has overtaken is stored all the same.
      if (request.response?.upload) window.chapterFour.memory.addToken(request.response.upload);
      if (request !== current) return;
      progress.hidden = true;
      if (!request.response?.upload) {
        return refuse(request.response?.error?.message ?? "The upload did not reach the server. Check the connection and choose the file again.");
      }
      document.getElementById("upload").value = request.response.upload;
      document.getElementById("text").value = "";
      form.dispatchEvent(new Event("reread"));
    };
    progress.value = 0;
    progress.hidden = false;
    sayOfPicture(files[0].type.startsWith("image/") ? "Reading the picture… This takes a few seconds." : "");
    request.send(body);
  }

  form.addEventListener("change", ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    send([...target.files], target.name);
    // So that choosing the same file again, after fixing it, is noticed.
    target.value = "";
  });

  form.addEventListener("input", () => (message.hidden = true));

  const carriesFiles = (event) => event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    send([...event.dataTransfer.files], "file");
  });
  // A screenshot can be pasted anywhere on a page that reads pictures.
  (pictureNote ? document : document.getElementById("text")).addEventListener("paste", ({ clipboardData }) => {
    if (clipboardData.files.length && !clipboardData.getData("text/plain")) send([...clipboardData.files], "file");
  });
})();
