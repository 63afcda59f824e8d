import { WalkerError } from '../rig/errors.js';
import { clamp } from '../rig/math.js';
import type { Progress } from '../pipeline/url-source.js';
import type { DrawnSize } from '../stage/frame.js';
import { encodeGif } from '../workers/solver-client.js';
import { StageClient } from '../workers/stage-client.js';
import { FULL_DETAIL } from './economy.js';
import type { Player } from './player.js';
import type { Size } from './surroundings.js';

const SHEET = { frames: 12, columns: 4, widest: 400 };
/** GIF delays are whole hundredths of a second, and browsers slow any under 2. */
const GIF = { delay: 4, shortestDelay: 2, fewestFrames: 8, mostFrames: 150, widest: 640 };
const LARGEST_SIDE = 4096;
/** A lost context costs one picture; more in a row means that it is not coming back. */
const ATTEMPTS = 3;

export interface CaptureOptions extends Partial<Size> {
  /** For `sheet` and `gif`: how many phases, evenly spaced from 0. */
  frames?: number;
  onProgress?(progress: Progress): void;
}

/** Pictures are stepped by phase and drawn afresh, so they do not depend on the frame rate or disturb playback. */
export async function capture(
  player: Player,
  format: 'png' | 'sheet' | 'gif',
  options: CaptureOptions,
  style: CSSStyleDeclaration,
): Promise<Blob> {
  if (format !== 'png' && player.time.stream) {
    throw new WalkerError('unsupported', `A reactive walker has no cycle to make a ${format} of.`);
  }
  const widest = format === 'png' ? Infinity : format === 'gif' ? GIF.widest : SHEET.widest;
  const size = sizeFor(player, options, widest);
  const duration = player.loader.solution?.motion.clip.duration ?? 0;
  const usual = format === 'sheet' ? SHEET.frames : Math.max(GIF.fewestFrames, (100 * duration) / GIF.delay);
  const count = format === 'png' ? 1 : clamp(Math.round(options.frames || usual), 1, GIF.mostFrames);
  const phases = Array.from({ length: count }, (_, frame) => frame / count);
  // Encoding is counted as the second half of a GIF's work.
  const total = format === 'gif' ? 2 * count : count;
  const report = (loaded: number): void => options.onProgress?.({ loaded, total });

  const frames = phases.map((phase) =>
    player.frameAt(size, FULL_DETAIL, format === 'png' ? undefined : phase)!,
  );
  const stage = new StageClient();
  const pictures: ImageBitmap[] = [];
  try {
    for (const frame of frames) {
      let picture: ImageBitmap | null = null;
      for (let attempt = 0; attempt < ATTEMPTS && !picture; attempt++) picture = await stage.draw(frame);
      if (!picture) throw new WalkerError('no-webgl', 'The WebGL context was lost.');
      report(pictures.push(picture));
    }
    if (format !== 'gif') return await layOut(pictures, style);
    // Each frame's end is rounded, not its length, so that the cycle keeps its duration.
    const endOf = (frame: number): number => Math.round((100 * duration * frame) / count);
    const delays = phases.map((_, frame) => Math.max(GIF.shortestDelay, endOf(frame + 1) - endOf(frame)));
    const bytes = await encodeGif({ pictures, delays, background: style.backgroundColor }, (done) =>
      report(count + done),
    );
    return new Blob([bytes as Uint8Array<ArrayBuffer>], { type: 'image/gif' });
  } finally {
    stage.release();
    for (const picture of pictures) picture.close();
  }
}

/** In device pixels. One side given keeps the picture's shape. */
function sizeFor({ surroundings }: Player, { width, height }: CaptureOptions, widest: number): DrawnSize {
  const shown = surroundings.drawnSize();
  const aspect = shown.width / shown.height;
  const across = width || (height ? height * aspect : Math.min(shown.width, widest));
  const side = (length: number): number => clamp(Math.round(length) || 1, 1, LARGEST_SIDE);
  return {
    width: side(across),
    height: side(height || across / aspect),
    pixelRatio: Math.max(1, (shown.pixelRatio * across) / shown.width),
  };
}

function layOut(pictures: ImageBitmap[], { backgroundColor, color }: CSSStyleDeclaration): Promise<Blob> {
  const [{ width, height }] = pictures;
  const columns = Math.min(pictures.length, SHEET.columns);
  const canvas = new OffscreenCanvas(columns * width, Math.ceil(pictures.length / columns) * height);
  const context = canvas.getContext('2d')!;
  context.fillStyle = backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { fillStyle: color, strokeStyle: '#8886', font: '12px system-ui, sans-serif' });
  pictures.forEach((picture, index) => {
    const [x, y] = [(index % columns) * width, Math.floor(index / columns) * height];
    context.drawImage(picture, x, y);
    if (pictures.length === 1) return;
    context.fillText((index / pictures.length).toFixed(2), x + 8, y + 18);
    context.strokeRect(x + 0.5, y + 0.5, width, height);
  });
  return canvas.convertToBlob();
}
