// Converts the per-joint clips of early `rig.json` files.
import { checkLimit } from '../limits.js';
import type { DocumentAnimation, DocumentKey } from './document.js';

/** In early files a joint carries its own clip. All of them run at once, each on its own period. */
export interface JointClip {
  keyframes: DocumentKey[];
  periodMs: number;
  looping: boolean;
}

/** Of the longest period. Periods that take longer to meet again would give a clip too long to read. */
const MOST_ROUNDS = 12;

/** The joints' own clips as one animation, which lasts until they all start over together. */
export function animationOfJoints(clips: [joint: string, clip: JointClip][]): DocumentAnimation {
  const longest = clips.reduce((most, [, { periodMs }]) => Math.max(most, periodMs), 0);
  const looped = clips.map(([, clip]) => clip).filter(({ looping, periodMs }) => looping && periodMs > 0);
  const spans = Array.from({ length: MOST_ROUNDS }, (_, round) => longest * (round + 1));
  const span = spans.find((ms) => looped.every(({ periodMs }) => ms % periodMs === 0)) ?? longest;
  checkLimit(
    'repeated keys',
    looped.reduce(
      (sum, { keyframes, periodMs }) => sum + (keyframes.length + 1) * Math.ceil(span / periodMs),
      0,
    ),
  );
  return {
    name: 'auto',
    periodMs: span,
    looping: looped.length > 0,
    autoPlay: true,
    joints: clips.map(([joint]) => joint),
    tracks: clips.map(([joint, clip]) => ({ joint, keyframes: keysOver(span, clip) })),
  };
}

function keysOver(span: number, { keyframes, periodMs, looping }: JointClip): DocumentKey[] {
  const [first, last] = [keyframes[0], keyframes[keyframes.length - 1]];
  if (!looping || periodMs === 0) return last.tMs < span ? [...keyframes, { ...last, tMs: span }] : keyframes;
  if (periodMs === span) return keyframes;
  const round = last.tMs < periodMs ? [...keyframes, { ...first, tMs: periodMs }] : keyframes;
  return Array.from({ length: Math.ceil(span / periodMs) }, (_, count) =>
    round.map((key) => ({ ...key, tMs: key.tMs + count * periodMs })),
  ).flat();
}
