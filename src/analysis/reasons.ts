// Says in words why a file or a clip was not judged, and what to do about it.
import type { Character } from '../character/character.js';
import { isMoving } from '../clip/keys.js';
import type { Clip } from '../rig/clip.js';
import { readName } from './clip-name.js';
import type { Code } from './codes.js';
import type { Measurement } from './measurement.js';
import type { Finding } from './report.js';

const MORPHS =
  'moves only morph targets. They play, but have no legs to measure: export the walk on bones to have it judged.';
const INCOMPLETE =
  'Part of the motion could not be worked out, so the game shows something else. The notes on the file say which part.';
const NO_LEGS = 'No legs were found. If the model has some, name its feet in `legs`.';

function isAllMorphs({ tracks }: Clip): boolean {
  const moving = tracks.filter(isMoving);
  return moving.length > 0 && moving.every(({ kind }) => kind === 'weights');
}

/** For a file in which no clip walks. */
export function whyNoWalk({ rig, legs }: Character): string {
  const morphed = rig.clips.find(isAllMorphs);
  if (morphed && (legs.length === 0 || readName(morphed.name).travels)) return `"${morphed.name}" ${MORPHS}`;
  if (legs.length === 0) return NO_LEGS;
  if (rig.clips.length === 0) return 'It has no clips. Set `gait` to `walk` to generate one.';
  if (rig.clips.some(({ name, isIncomplete }) => isIncomplete && readName(name).travels))
    return `No clip walks as it can be played here. ${INCOMPLETE}`;
  const none =
    rig.clips.length === 1 ? 'Its one clip is no walk cycle' : `None of its ${rig.clips.length} clips walks`;
  return `${none}. Set \`gait\` to \`walk\` to generate a walk, or pick a part of a clip with \`clip-range\`.`;
}

/** For a clip on which the checks in `unjudged` could not be made. */
export function whyUnjudged(
  { legs }: Character,
  clip: Clip,
  { locomotion, hasStance }: Measurement,
  { findings, unjudged }: { findings: Finding[]; unjudged: Code[] },
): string {
  const has = (code: Code): boolean => findings.some((finding) => finding.code === code);
  if (clip.isRecording) return 'A reactive run has no cycle to judge. Pick a clip or a gait for a verdict.';
  if (isAllMorphs(clip)) return `The clip ${MORPHS}`;
  if (legs.length === 0) return NO_LEGS;
  if (clip.isIncomplete) return INCOMPLETE;
  if (has('rescaled') && unjudged.includes('no-stance'))
    return 'The walk cannot be judged until the clip keeps the model at its size.';
  if (!locomotion && has('legs-still')) return 'The walk cannot be judged until its legs move.';
  if (!locomotion) {
    const what = readName(clip.name).travels ? 'plays once and is no loop' : 'is not a walk or a run';
    return `The clip ${what}, so its steps were not judged. Pick another \`clip\`, a part of this one with \`clip-range\`, or a \`gait\`.`;
  }
  if (!hasStance)
    return 'No foot has a stance, so its steps cannot be judged in full. Key each foot low on its way back, and lifted on its way forward.';
  return 'A foot never reaches the ground, so the support of the body cannot be judged. Bring that foot down.';
}
