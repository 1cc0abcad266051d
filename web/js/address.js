// Keeps the page's state in the address bar, and offers it back after a panic.

let lastGood = "#";
let timer = 0;

function write() {
  try {
    history.replaceState(null, "", lastGood);
  } catch {
    // Browsers ration these calls: Safari throws, and others ignore them.
  }
  if (location.hash !== lastGood) timer = setTimeout(write, 1000);
}

/** Called once a state has been drawn. @param {string} link @param {boolean} replaceAddress */
export function keepLink(link, replaceAddress) {
  lastGood = link;
  clearTimeout(timer);
  if (replaceAddress) timer = setTimeout(write);
}

addEventListener("hashchange", () => clearTimeout(timer));

addEventListener(
  "wavebits-panic",
  () => {
    const link = Object.assign(document.createElement("a"), { href: lastGood, textContent: "Reload the last good state" });
    link.onclick = () => setTimeout(() => location.reload());
    const message = Object.assign(document.createElement("p"), { className: "failure", role: "alert" });
    message.append("wavebits hit a bug of its own and stopped. ", link);
    document.querySelector("main")?.prepend(message);
  },
  { once: true },
);
