import { frameCountOf, frameOf } from '../playback/frames.js';
import { paintChart } from './chart.js';
import type { Lane } from './lanes.js';
import type { ControlProps } from './state.js';

/** More feet than this are counted, not named. */
const MOST_NAMED = 4;

/** Updates what changes with every frame, by hand, since rendering the templates that often would cost the page. */
export function showPlayhead(root: ParentNode, props: ControlProps): void {
  const { solution, playback, drawMs, pixelRatio, say } = props;
  if (!solution) return;
  const { phase } = playback;
  const run = playback.kind === 'run' ? playback : undefined;
  for (const playhead of root.querySelectorAll<HTMLElement>('.playhead')) {
    playhead.style.transform = `translateX(${100 * phase}%)`;
  }
  const chart = root.querySelector<HTMLCanvasElement & { lanes: Lane[] }>('.chart');
  if (chart && run) paintChart(chart, chart.lanes, run, pixelRatio);

  const write = (selector: string, text: string): void => {
    const target = root.querySelector(selector);
    if (target && target.textContent !== text) target.textContent = text;
  };
  const moment = run?.moment;
  const place = moment ? `${moment.time.toFixed(1)} s` : phase.toFixed(2);
  const cost = moment ? `update ${moment.updateMs.toFixed(2)}` : `solve ${solution.solveMs.toFixed(1)}`;
  write('.phase', place);
  write('.clock b', `${frameOf(props)}/${frameCountOf(props)}`);
  const seconds = phase * playback.duration;
  write('.clock span', moment ? place : `${seconds.toFixed(playback.duration < 100 ? 2 : 1)} s`);
  write('.stats', `${cost} ms · frame ${drawMs.toFixed(0)} ms`);

  const down =
    solution.report.rig?.legs.filter((_, leg) => playback.isDown(leg)).map(({ name }) => name) ?? [];
  const feet =
    down.length > MOST_NAMED ? say('manyFeet', { count: down.length }) : down.join(', ') || say('noFoot');
  const slider = root.querySelector('[role=slider]');
  slider?.setAttribute('aria-valuenow', phase.toFixed(2));
  slider?.setAttribute(
    'aria-valuetext',
    say('feetDown', { place: moment ? place : say('place', { percent: Math.round(100 * phase) }), feet }),
  );
}
