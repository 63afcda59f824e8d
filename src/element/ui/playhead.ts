import { FootState } from '../../analysis/measurement.js';
import type { Say } from '../labels.js';
import type { Player } from '../player.js';
import { paintChart } from './chart.js';
import type { Lane } from './lanes.js';

/** More feet than this are counted, not named. */
const MOST_NAMED = 4;

/** Updates what changes with every frame, by hand, since rendering the templates that often would cost the page. */
export function showMoment(
  root: ParentNode | undefined,
  { time: { phase, stream }, loader, picture, viewport }: Player,
  say: Say,
): void {
  const { solution } = loader;
  if (!root || !solution) return;
  for (const playhead of root.querySelectorAll<HTMLElement>('.playhead')) {
    playhead.style.transform = `translateX(${100 * phase}%)`;
  }
  const chart = root.querySelector<HTMLCanvasElement & { lanes: Lane[] }>('.chart');
  if (chart && stream) paintChart(chart, chart.lanes, stream, viewport.pixelRatio);

  const write = (selector: string, text: string): void => {
    const target = root.querySelector(selector);
    if (target && target.textContent !== text) target.textContent = text;
  };
  const moment = stream?.moment;
  const place = moment ? `${moment.time.toFixed(1)} s` : phase.toFixed(2);
  const cost = moment ? `update ${moment.updateMs.toFixed(2)}` : `solve ${solution.solveMs.toFixed(1)}`;
  write('.phase', place);
  write('.stats', `${cost} ms · frame ${picture.drawMs.toFixed(0)} ms`);

  const { legs, samples } = solution.motion.measurement;
  const sample = Math.min(Math.round(phase * samples), samples - 1);
  const isDown = (leg: number): boolean =>
    stream?.isDown(leg) ?? legs[leg].states[sample] !== FootState.swing;
  const down = solution.report.rig?.legs.filter((_, leg) => isDown(leg)).map(({ name }) => name) ?? [];
  const feet =
    down.length > MOST_NAMED ? say('manyFeet', { count: down.length }) : down.join(', ') || say('noFoot');
  const slider = root.querySelector('[role=slider]');
  slider?.setAttribute('aria-valuenow', phase.toFixed(2));
  slider?.setAttribute(
    'aria-valuetext',
    say('feetDown', { place: moment ? place : say('place', { percent: Math.round(100 * phase) }), feet }),
  );
}
