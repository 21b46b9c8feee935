// Keeps the whole site for use offline. The build puts SITE, its version and list of files, above this line.

// Several copies of the site may share a host, each at a path of its own.
const prefix = `zx81 ${self.registration.scope} `;
const cacheName = prefix + SITE.version;

self.addEventListener('install', (event) => {
  const requests = SITE.files.map((file) => new Request(file, { cache: 'no-cache' }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

// A new version takes over only when no page of the old one is open, so those pages can still fetch their panels.
self.addEventListener('activate', (event) => event.waitUntil(takeOver()));

self.addEventListener('fetch', (event) => {
  const path = event.request.url.replace(/[?#].*/, '');
  const file = path.slice(self.registration.scope.length) || 'index.html';
  if (event.request.method !== 'GET' || !path.startsWith(self.registration.scope) || !SITE.files.includes(file)) return;
  event.respondWith(answer(event.request, file));
});

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  await self.clients.claim();
}

/** Assets have their content in their names, and never change. For the rest the network comes first. */
async function answer(request, file) {
  const kept = await caches.match(file, { cacheName, ignoreVary: true });
  if (kept && file.startsWith('assets/')) return kept;
  return fetch(request).catch(() => kept ?? Response.error());
}
