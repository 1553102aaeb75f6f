// Opens “Check my draft” in a new tab and gives it a file, which is stored nowhere on the way. Call it inside a click.
window.checkDraft = (address, fileOrPromise) => {
  const tab = window.open(`${address}#handed`);
  addEventListener("message", async ({ source, origin, data }) => {
    if (source !== tab || origin !== location.origin || data !== "ready for a draft") return;
    tab.postMessage({ draft: await fileOrPromise }, location.origin);
  });
};
