// Says so when the wasm module cannot run or has panicked, since it can then draw nothing itself.

/** @param {...(string | Node)} parts */
function announce(...parts) {
  const message = Object.assign(document.createElement("p"), {
    className: "failure",
    role: "alert",
  });
  message.append(...parts);
  document.querySelector("main")?.prepend(message);
}

if (typeof WebAssembly !== "object") {
  announce(
    "wavebits needs WebAssembly, which is turned off in this browser. Allow it for this site, and reload.",
  );
}

addEventListener(
  "wavebits-panic",
  () => {
    const link = document.createElement("a");
    link.href = location.hash || "#";
    link.textContent = "Reload the last good state";
    link.onclick = (event) => {
      event.preventDefault();
      location.reload();
    };
    // The saved work may be what the bug needs, and then no reload would get past it.
    const afresh = document.createElement("button");
    afresh.textContent = "Start afresh";
    afresh.onclick = () => {
      const saved = Object.keys(sessionStorage).filter((key) =>
        key.startsWith("wavebits workspace"),
      );
      for (const key of saved) sessionStorage.removeItem(key);
      location.replace(location.pathname);
    };
    announce("wavebits hit a bug of its own and stopped. ", link, " ", afresh);
  },
  { once: true },
);

addEventListener(
  "wavebits-unloaded",
  () =>
    announce(
      "The rest of wavebits could not be fetched. Check the connection, and reload: your work is kept.",
    ),
  { once: true },
);
