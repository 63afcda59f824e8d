import { fract } from '../rig/math.js';
import type { Label } from './labels.js';
import type { Player } from './player.js';
import type { Screen } from './ui/screen.js';

const FRAMES_PER_SECOND = 30;
/** A short cycle still gets this many frames. */
const FEWEST_FRAMES = 12;
/** Of a cycle: landings this close together are one footfall. */
const SAME_MOMENT = 0.004;

/** The phase `count` frames on. Frames divide the cycle evenly, so stepping comes round to where it began. */
export function phaseAfterFrames({ time: { phase }, loader }: Player, count: number): number {
  const frames = Math.max(
    FEWEST_FRAMES,
    Math.round(FRAMES_PER_SECOND * (loader.solution?.motion.clip.duration ?? 0)),
  );
  const frame = (Math.round(phase * frames) + Math.round(count)) % frames;
  return (frame < 0 ? frame + frames : frame) / frames;
}

export function phaseAfterFootfalls({ time: { phase, stream }, loader }: Player, count: number): number {
  const landings = stream
    ? stream.stances
        .flat()
        .map(([down]) => (down - stream.start) / stream.span)
        .filter((landing) => landing >= 0)
    : (loader.solution?.motion.measurement.legs ?? []).flatMap(({ contacts }) =>
        contacts.map(([down]) => down),
      );
  let reached = phase;
  for (let step = 0; step < Math.abs(count) && landings.length > 0; step++) {
    const wait = (landing: number): number => fract(Math.sign(count) * (landing - reached) - SAME_MOMENT);
    reached = landings.reduce((nearest, landing) => (wait(landing) < wait(nearest) ? landing : nearest));
  }
  return reached;
}

function holdAt({ player, change }: Screen, phase: number): void {
  if (!player.isPaused) change({ paused: true });
  player.time.seek(phase);
}

function setRangeEnd({ player, settings, change }: Screen, end: 0 | 1): void {
  const range = (settings.loopRange ?? [0, 1]).with(end, Number(player.time.phase.toFixed(3)));
  if (range[0] !== range[1]) change({ loopRange: range });
}

interface Action {
  key: string;
  run(screen: Screen): void;
}

/** What a reviewer can do, each with a key and a button. */
export const ACTIONS = {
  togglePlay: { key: ' ', run: ({ player, change }) => change({ paused: !player.isPaused }) },
  previousFrame: { key: ',', run: (screen) => holdAt(screen, phaseAfterFrames(screen.player, -1)) },
  nextFrame: { key: '.', run: (screen) => holdAt(screen, phaseAfterFrames(screen.player, 1)) },
  previousFootfall: { key: '[', run: (screen) => holdAt(screen, phaseAfterFootfalls(screen.player, -1)) },
  nextFootfall: { key: ']', run: (screen) => holdAt(screen, phaseAfterFootfalls(screen.player, 1)) },
  rangeStart: { key: 'i', run: (screen) => setRangeEnd(screen, 0) },
  rangeEnd: { key: 'o', run: (screen) => setRangeEnd(screen, 1) },
  rangeClear: { key: 'x', run: ({ change }) => change({ loopRange: undefined }) },
  toggleOnion: {
    key: 'g',
    run: ({ settings: { overlays }, change }) =>
      change({
        overlays: overlays.includes('onion')
          ? overlays.filter((name) => name !== 'onion')
          : [...overlays, 'onion'],
      }),
  },
  resetCamera: { key: '0', run: ({ orbit }) => orbit.goHome() },
  fullscreen: {
    key: 'f',
    // A frame that lacks the permission refuses, and there is nothing more to be done.
    run: ({ element }) =>
      void (
        element.matches(':fullscreen') ? document.exitFullscreen() : element.requestFullscreen?.()
      )?.catch(() => undefined),
  },
  tools: { key: '?', run: ({ inspection }) => inspection.toggle('tools') },
} satisfies Partial<Record<Label, Action>>;

/** Keys count only while the focus is inside the element, and never where a control has its own use for them. */
export function pressKey(screen: Screen, event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.key === 'Escape' && screen.inspection.panel) {
    screen.inspection.toggle(undefined);
    screen.element.focus();
  }
  // Some layouts need AltGr for brackets, and it reads as Ctrl with Alt.
  const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  if (isChord || target.matches('select') || (event.key === ' ' && !target.matches('.surface, .track')))
    return;
  const action: Action | undefined = Object.values(ACTIONS).find(
    ({ key }) => key === event.key.toLowerCase(),
  );
  if (!action) return;
  event.preventDefault();
  action.run(screen);
}
