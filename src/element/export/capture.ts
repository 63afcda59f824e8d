import { WalkerError } from '../../rig/errors.js';
import { clamp, fract } from '../../math/core.js';
import type { CourseFrame } from '../../scene/course.js';
import type { DrawnSize, Frame } from '../../scene/frame.js';
import { encodeGif } from '../../workers/gif-client.js';
import { StageClient } from '../../workers/stage-client.js';
import { FULL_DETAIL } from '../adaptive-quality.js';
import { CyclePlayback } from '../playback/cycle.js';
import { spanOf } from '../playback/frames.js';
import { ghostAt } from '../playback/ghost.js';
import type { Scene, Snapshot, ViewState } from './snapshot.js';
import type { ExportOptions } from './types.js';
import { THEME_COLORS } from '../theme.js';

const SHEET = { frames: 12, columns: 4, widest: 400 };
/** GIF delays are whole hundredths of a second, and browsers slow any under 2. */
const GIF = { delay: 4, shortestDelay: 2, fewestFrames: 8, mostFrames: 150, widest: 640 };
const LARGEST_SIDE = 4096;
/** A lost context costs one picture; more in a row means that it is not coming back. */
const ATTEMPTS = 3;

/** Pictures are stepped by phase and drawn afresh, so they do not depend on the frame rate or disturb playback. */
export async function capture(
  snapshot: Snapshot,
  scene: Scene,
  format: 'png' | 'sheet' | 'gif',
  options: ExportOptions,
): Promise<Blob | Uint8Array> {
  const widest = format === 'png' ? Infinity : format === 'gif' ? GIF.widest : SHEET.widest;
  const { floor = true, background } = options;
  if (background !== undefined && !CSS.supports('color', background))
    throw new WalkerError('invalid-setting', 'background must be a CSS colour, such as "transparent".');
  const view = { ...snapshot.view, ...sizeFor(snapshot.view, options, widest), hidesFloor: !floor };
  const range = snapshot.settings.loopRange ?? [0, 1];
  const duration = scene.solution.duration * spanOf(range);
  const fallback = THEME_COLORS[view.theme];
  const paper = background ?? (snapshot.colors.paper || fallback.paper);
  const ink = snapshot.colors.ink || fallback.ink;
  const usual = format === 'sheet' ? SHEET.frames : Math.max(GIF.fewestFrames, (100 * duration) / GIF.delay);
  const count = format === 'png' ? 1 : clamp(Math.round(options.frames || usual), 1, GIF.mostFrames);
  const phases = Array.from({ length: count }, (_, frame) =>
    fract(range[0] + (spanOf(range) * frame) / count),
  );
  // Encoding is counted as the second half of a GIF's work.
  const total = format === 'gif' ? 2 * count : count;
  const report = (loaded: number): void => options.onProgress?.({ loaded, total });

  const frames =
    format === 'png'
      ? [frameOf(scene, view, scene.phase)]
      : phases.map((phase) => frameOf(soughtTo(scene, phase, format, snapshot.settings.aim), view, phase));
  const stage = new StageClient();
  const pictures: ImageBitmap[] = [];
  try {
    for (const frame of frames) {
      let picture: ImageBitmap | null = null;
      for (let attempt = 0; attempt < ATTEMPTS && !picture; attempt++) picture = await stage.draw(frame);
      if (!picture) throw new WalkerError('no-webgl', 'The WebGL context was lost.');
      report(pictures.push(picture));
    }
    if (format !== 'gif') return await layOut(pictures, phases, paper, ink);
    // Each frame's end is rounded, not its length, so that the cycle keeps its duration.
    const endOf = (frame: number): number => Math.round((100 * duration * frame) / count);
    const delays = phases.map((_, frame) => Math.max(GIF.shortestDelay, endOf(frame + 1) - endOf(frame)));
    // A GIF's pixels are clear or opaque, so the theme's own colour lies under a page's background that is neither.
    const backgrounds = background ? [background] : [fallback.paper, paper];
    return await encodeGif({ pictures, delays, backgrounds }, (done) => report(count + done));
  } finally {
    stage.release();
    for (const picture of pictures) picture.close();
  }
}

function soughtTo(scene: Scene, phase: number, format: string, aim = 0): Scene {
  if (scene.solution.kind === 'run')
    throw new WalkerError('unsupported', `A reactive walker has no cycle to make a ${format} of.`);
  const playback = new CyclePlayback();
  playback.cutTo(scene.solution.motion, aim);
  playback.seek(phase);
  return { ...scene, moment: playback.describe() };
}

function frameOf({ solution, ghost, moment }: Scene, view: ViewState, phase: number): Frame | CourseFrame {
  const { isSmoothed, hasExactShadow } = FULL_DETAIL;
  const { model } = solution;
  return {
    ...moment,
    ...view,
    isSmoothed,
    hasExactShadow,
    model,
    ghost: ghost && solution.kind === 'cycle' ? ghostAt(solution, ghost, phase) : undefined,
  };
}

/** In device pixels. One side given keeps the picture's shape. */
function sizeFor(shown: DrawnSize, { width, height }: ExportOptions, widest: number): DrawnSize {
  const aspect = shown.width / shown.height;
  const across = width || (height ? height * aspect : Math.min(shown.width, widest));
  const down = height || across / aspect;
  const scale = Math.min(1, LARGEST_SIDE / Math.max(across, down));
  const side = (length: number): number => clamp(Math.round(scale * length) || 1, 1, LARGEST_SIDE);
  return {
    width: side(across),
    height: side(down),
    pixelRatio: Math.max(1, (shown.pixelRatio * side(across)) / shown.width),
  };
}

function layOut(pictures: ImageBitmap[], phases: number[], paper: string, ink: string): Promise<Blob> {
  const [{ width, height }] = pictures;
  const columns = Math.min(pictures.length, SHEET.columns);
  const canvas = new OffscreenCanvas(columns * width, Math.ceil(pictures.length / columns) * height);
  const context = canvas.getContext('2d')!;
  context.fillStyle = paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { fillStyle: ink, strokeStyle: '#8886', font: '12px system-ui, sans-serif' });
  pictures.forEach((picture, index) => {
    const [x, y] = [(index % columns) * width, Math.floor(index / columns) * height];
    context.drawImage(picture, x, y);
    if (pictures.length === 1) return;
    context.fillText(phases[index].toFixed(2), x + 8, y + 18);
    context.strokeRect(x + 0.5, y + 0.5, width, height);
  });
  return canvas.convertToBlob();
}
