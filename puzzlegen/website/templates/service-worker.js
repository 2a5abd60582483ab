// Lets a site play with no network. puzzlegen/website/contents.py puts a line with PAGE and FILES before this text.
//
// The page's scripts lie in a folder, PAGE, whose name changes whenever they do, and each such folder has a cache of
// its own. A cache gets its index.html together with all the files that it names, so old and new files never mix.
// main.js adds the puzzles to it. The network is always asked first, so whatever is new arrives at the next visit.

/* global PAGE, FILES */

const CACHE = new URL(`${PAGE}/`, location.href).href;
const HOME = new URL(".", location.href).href;
const PATIENCE_MS = 3000;
const TRUST_CACHE_MS = 10_000; // after one slow answer, so that a bad network is not waited for again and again

let slowAt = 0;

addEventListener("install", (event) => {
  const requests = [new Request(HOME, { cache: "no-cache" }), ...FILES];
  event.waitUntil(caches.open(CACHE).then(async (cache) => {
    await cache.addAll(requests);
    if (!(await (await cache.match(HOME)).text()).includes(PAGE)) throw new Error("the upload is not complete");
    await self.skipWaiting();
  }));
});

addEventListener("activate", (event) => {
  const isOutdated = (name) => name !== CACHE && name.startsWith(`${HOME}page/`); // other sites may share the host
  event.waitUntil(caches.keys().then(async (names) => {
    await Promise.all(names.filter(isOutdated).map((name) => caches.delete(name)));
    await self.clients.claim();
  }));
});

addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(HOME)) event.respondWith(answer(event.request));
});

async function answer(request) {
  const path = request.url.slice(HOME.length).split(/[?#]/)[0];
  const date = /^days\/([\d-]+)\.html$/.exec(path)?.[1];
  const spare = date
    ? Response.redirect(`${HOME}#/daily/${date}`)
    : await caches.match(HOME + path.replace(/^index\.html$/, ""), { cacheName: CACHE, ignoreVary: true });
  if (spare && Date.now() - slowAt < TRUST_CACHE_MS) return spare;
  const fresh = fetch(request, request.mode === "navigate" ? { cache: "no-cache" } : {});
  if (!spare) return fresh;
  const late = new Promise((done) => setTimeout(done, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => spare), late]);
  if (!response) slowAt = Date.now();
  return response && response.status < 400 ? response : spare;
}
