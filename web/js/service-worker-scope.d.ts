// What `web/stamp-build.sh` puts at the top of the service worker.
declare const BUILD: string;
/** The SHA-256 of each file, by its path within the site. */
declare const FILES: Record<string, string>;

// TypeScript's own worker library cannot share a project with the DOM's.
interface WorkerScope {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(): Promise<{ postMessage(message: string): void }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: "install" | "activate" | "message",
    listener: (event: { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
  addEventListener(
    type: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
}
