// The page that `render` opens in a headless browser. It exports one picture and posts it back.
import { WalkerPreview } from 'walker-preview';
import { describeError } from '../rig/errors.js';
import { ROUTES, type RenderJob } from './job.js';

/** CSS pixels. A larger picture is drawn as on a denser screen, so that its lines keep their weight. */
const LARGEST_BOX = 640;

function post(route: string, body?: BodyInit): Promise<Response> {
  return fetch(route, { method: 'POST', body });
}

function isDark(color: string): boolean {
  const context = new OffscreenCanvas(1, 1).getContext('2d')!;
  for (const layer of ['white', color]) {
    context.fillStyle = layer;
    context.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue < 128;
}

async function render({ attributes, theme, options }: RenderJob): Promise<File> {
  const { width, height, background = 'white' } = options;
  const scale = Math.min(1, LARGEST_BOX / Math.max(width, height));
  const preview = new WalkerPreview();
  Object.assign(preview.style, {
    width: `${scale * width}px`,
    height: `${scale * height}px`,
    // The element takes its theme from the colour of the text.
    color: (theme ? theme === 'dark' : isDark(background)) ? 'white' : 'black',
  });
  Object.assign(preview, { controls: 'none', paused: true });
  for (const [name, text] of attributes) preview.setAttribute(name, text);
  document.body.append(preview);
  await preview.settled();
  // A page would go on without the ghost, but this picture was asked to have one.
  if (preview.compareReport?.error) throw new Error(preview.compareReport.error.message);
  return preview.export({
    ...options,
    onProgress: ({ loaded, total }) => void post(ROUTES.progress, String(loaded / total)),
  });
}

void post(ROUTES.alive);
try {
  await post(ROUTES.picture, await render(await (await fetch(ROUTES.job)).json()));
} catch (error) {
  await post(ROUTES.error, describeError(error).message);
}
