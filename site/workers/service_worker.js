// Caches one whole build for use offline. A newer build takes over once every tab has been closed,
// so that a page never mixes the files of two builds.

/**
 * assemble.py puts the build's fingerprint here, and each file's name with its digest.
 * @type {{version: string, files: Record<string, string>}}
 */
const BUILD = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites on the same host have caches of their own.
const PREFIX = `mm-constraints ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

/** Fetch what the cache lacks. The digests keep out an error page, or a file of another build. */
async function cacheBuild() {
  const cache = await caches.open(CACHE);
  const keep = Object.entries(BUILD.files).map(async ([file, integrity]) => {
    if (!(await cache.match(file, { ignoreVary: true })))
      await cache.add(new Request(file, { cache: "no-cache", integrity }));
  });
  await Promise.all(keep);
}

/**
 * Tell a page whether every file is kept. A browser may have emptied the cache since the install.
 * @param {MessagePort} page
 */
async function report(page) {
  page.postMessage(
    await cacheBuild().then(
      () => true,
      () => false,
    ),
  );
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  // The page is kept under its folder's address, since some hosts redirect index.html there.
  const address = request.url.replace(/\/index\.html\b/, "/");
  const kept = await caches.match(address, {
    cacheName: CACHE,
    ignoreSearch: true,
    ignoreVary: true,
  });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(cacheBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
worker.addEventListener("message", (event) => event.waitUntil(report(event.ports[0])));
