// Runs in each worker before the product's own script, and lets a test break the worker or count what it holds.
const KINDS = ['Buffer', 'Texture', 'Program', 'Framebuffer', 'Renderbuffer', 'VertexArray'];
const live = new Set();
const counts = { contexts: 0, draws: 0, pictures: 0, wakes: 0 };
let context;

function count(owner, method, counter) {
  const original = owner[method];
  owner[method] = function (...given) {
    counts[counter]++;
    return original.apply(this, given);
  };
}

const { prototype } = WebGL2RenderingContext;
for (const kind of KINDS) {
  const [create, remove] = [prototype[`create${kind}`], prototype[`delete${kind}`]];
  prototype[`create${kind}`] = function () {
    if (this !== context) [context, counts.contexts] = [this, counts.contexts + 1];
    const resource = create.call(this);
    live.add(resource);
    return resource;
  };
  prototype[`delete${kind}`] = function (resource) {
    live.delete(resource);
    remove.call(this, resource);
  };
}
count(prototype, 'drawElements', 'draws');

// A box is the only thing that is drawn with 36 indices and nothing to blend.
let areBoxesFatal = false;
const { drawElements } = prototype;
prototype.drawElements = function (mode, indices, ...rest) {
  if (areBoxesFatal && indices === 36 && !this.isEnabled(this.BLEND)) commands.loseContext();
  drawElements.call(this, mode, indices, ...rest);
};
for (const timer of ['setTimeout', 'setInterval', 'requestAnimationFrame']) count(globalThis, timer, 'wakes');

function hang() {
  postMessage({ isBroken: true });
  for (;;);
}

const plainFetch = fetch;
globalThis.fetch = (url, options) => (String(url).includes('hangs') ? hang() : plainFetch(url, options));

let delay = 0;
const { transferToImageBitmap } = OffscreenCanvas.prototype;
OffscreenCanvas.prototype.transferToImageBitmap = function () {
  counts.pictures++;
  for (const end = performance.now() + delay; performance.now() < end;);
  return transferToImageBitmap.call(this);
};

const commands = {
  labour: () => (delay = 120),
  recover: () => (delay = 0),
  hang,
  die: () => (postMessage({ isBroken: true }), close()),
  loseContext: () => context.getExtension('WEBGL_lose_context').loseContext(),
  failAtBoxes: () => (areBoxesFatal = true),
  copeWithBoxes: () => (areBoxesFatal = false),
  fetched: () => performance.getEntriesByType('resource').map(({ name }) => name),
  census: () => ({ ...counts, resources: live.size }),
};

addEventListener('message', (event) => {
  if (!event.data.spy) return void counts.wakes++;
  event.stopImmediatePropagation();
  event.ports[0].postMessage(commands[event.data.spy]());
});
