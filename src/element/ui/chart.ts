import type { RunTimeline } from '../playback/playback.js';
import type { Lane } from './lanes.js';

/** Paints a reactive walker's rolling footfalls. They change with every frame, which is too often for SVG. */
export function paintChart(
  canvas: HTMLCanvasElement,
  lanes: readonly Lane[],
  { start, duration, stances, moment }: RunTimeline,
  pixelRatio: number,
): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  const { width, height } = canvas;
  const style = getComputedStyle(canvas);
  const [swing, planted, ink] = ['--swing', '--planted', '--ink'].map((name) => style.getPropertyValue(name));
  const known = Math.max(
    moment?.time ?? 0,
    start > 0 ? start + duration : 0,
    ...stances.map((own) => own.at(-1)?.[0] ?? 0),
  );
  const xOf = (time: number): number => Math.round(((Math.min(time, known) - start) / duration) * width);

  context.clearRect(0, 0, width, height);
  for (const { leg, top, height: laneHeight } of lanes) {
    const y = Math.round(top * pixelRatio);
    const thickness = Math.round((top + laneHeight) * pixelRatio) - y;
    context.fillStyle = swing;
    context.fillRect(0, y, width, thickness);
    for (const stance of stances[leg]) {
      const left = xOf(stance[0]);
      context.fillStyle = planted;
      context.fillRect(left, y, xOf(stance[1]) - left, thickness);
      context.fillStyle = ink;
      if (stance[0] > 0) context.fillRect(left, y, Math.round(pixelRatio), thickness);
    }
  }
}
