// Installs the service worker once the page is idle, and offers each new build.

const SETTLE_MS = 3000;
const build = document.querySelector("meta[name=build]")?.getAttribute("content");

/** Whether this tab's user asked for the new build. Other tabs go on as they are. */
let asked = false;

/** @param {ServiceWorker | null} waiting */
function update(waiting) {
  asked = true;
  if (waiting) waiting.postMessage("take over");
  else location.reload();
}

/** @param {ServiceWorkerRegistration} registration */
function offerUpdate(registration) {
  if (!registration.waiting || !registration.active || document.getElementById("update")) return;
  const offer = Object.assign(document.createElement("p"), {
    id: "update",
    className: "banner",
    role: "status",
  });
  const button = Object.assign(document.createElement("button"), {
    className: "small",
    textContent: "Update and reload",
  });
  button.onclick = () => update(registration.waiting);
  offer.append("A new version of wavebits is ready.", button);
  document.querySelector("main")?.prepend(offer);
}

async function install() {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const watch = () =>
    registration.installing?.addEventListener("statechange", () => offerUpdate(registration));
  registration.addEventListener("updatefound", watch);
  watch();
  offerUpdate(registration);
  if (navigator.serviceWorker.controller) await registration.update();
}

// Plain HTTP and sandboxed frames have no service workers. Without one, the site still works online.
try {
  navigator.serviceWorker.addEventListener("controllerchange", () => asked && location.reload());
  navigator.serviceWorker.addEventListener("message", () => location.reload());
  // The reader of a page that embeds us did not ask for the whole site.
  if (self === top && build !== "development") {
    addEventListener("TrunkApplicationStarted", () =>
      setTimeout(() => install().catch(() => {}), SETTLE_MS),
    );
  }
} catch {
  // Nothing to install.
}
