// A service worker for the Loading story: it sends part of stalled.glb and never the rest.
// A built Storybook has no server of its own that could.
const SENT = 400_000;
const PROMISED = 1_000_000;

self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('message', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('fetch', (event) => {
  if (!event.request.url.endsWith('/stalled.glb')) return;
  const body = new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(SENT)) });
  event.respondWith(new Response(body, { headers: { 'content-length': PROMISED } }));
});
