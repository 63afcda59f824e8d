import { movesLegs } from '../../analysis/still-legs.js';
import { measureClip } from '../../analysis/measure.js';
import type { Character } from '../../character/character.js';
import { quote, warnOf } from '../../formats/problems.js';
import { OUTPUTS, type OutputFormat } from '../../options/outputs.js';
import { attributeOf, type MotionSettings } from '../../options/table.js';
import { WalkerError } from '../../rig/errors.js';
import type { Rig } from '../../rig/rig.js';
import { wrapDegrees } from '../../math/core.js';
import { legHeading } from '../motion.js';
import type { Walker } from '../open.js';
import type { SelectedClip } from '../selected-clip.js';
import type { CheckedBakeOptions } from './options.js';

type Names = readonly (keyof MotionSettings)[];

const OF_GAITS: Names = [
  'frequency',
  'stride',
  'duty',
  'bob',
  'pitch',
  'toeRoll',
  'legLength',
  'weight',
  'baseClip',
];
const OF_GAITS_AND_RUNS: Names = ['clearance', 'exaggerate', 'knee'];
/** What shapes a generated motion, and cannot shape a clip. */
export const SHAPING: Names = [...OF_GAITS, ...OF_GAITS_AND_RUNS];
const OF_RUNS: Names = ['terrain', 'stepThreshold'];

/** Degrees that a clip may be off the heading: what measuring leaves, and half the step of eight directions. */
const OFF_COURSE = { named: 10, nearest: 25 };
/** Degrees a second, and a fraction of the turn, that a clip may be off it. */
const OFF_TURN = { least: 2, fraction: 0.2 };

const NOT_FROM: Partial<Record<OutputFormat, string>> = {
  bbmodel:
    'is no Blockbench project, and a .bbmodel is only written as a copy of one. Bake it to .glb or, if Blockbench opens it, save it as a project and bake that.',
  bedrock:
    'has no Bedrock bones for an animation to move. Bake the .bbmodel or the .geo.json of the model, or bake it to .glb.',
};

/** Refuses a format that cannot hold the walker or its motion. */
export function checkFormat(
  walker: Walker,
  { rootMotion }: MotionSettings,
  { format }: CheckedBakeOptions,
): void {
  const { rig, source } = walker;
  if (OUTPUTS[format].from?.includes(rig.format) === false)
    throw new WalkerError('unsupported', `${source} ${NOT_FROM[format]}`);
  if (format === 'rig-json' && rig.format !== 'rig-json' && !isOfPlainParts(rig)) {
    throw new WalkerError(
      'unsupported',
      `${source} is not made of rigid parts in plain colours, and a rig.json can only hold hinges between those; bake it to .glb.`,
    );
  }
  if (rootMotion === 'travel' && format === 'rig-json') {
    throw new WalkerError(
      'unsupported',
      'Travel moves the whole model, and a rig.json can only key joints within their limits; write a .glb.',
    );
  }
}

function isOfPlainParts({ meshes }: Rig): boolean {
  return (
    meshes.length > 0 &&
    meshes.every(({ binding, paint }) => typeof binding === 'number' && paint && !paint.texture)
  );
}

/**
 * A file that is not what was asked for must not pass for it. Refuses a clip that cannot follow the settings,
 * and notes those that do not bear on the motion.
 */
export function checkRequest(
  character: Character,
  motion: SelectedClip,
  settings: MotionSettings,
  { duration, isStrict }: CheckedBakeOptions,
  notes: string[],
): void {
  const given = (...lists: Names[]): string[] =>
    lists.flat().flatMap((name) => (settings[name] === undefined ? [] : [attributeOf(name)]));
  const { clip, generated, isReactive } = motion;
  const idle = isReactive ? given(OF_GAITS, ['joints', 'fix', 'rootMotion']) : given(OF_RUNS);
  if (generated) idle.push(...given(['fix']));
  if (generated && settings.speed !== undefined && settings.frequency) idle.push(...given(['stride']));
  if (!motion.whole) idle.push(...given(['clipRange']));
  if (!isReactive && duration !== undefined) idle.push('duration');
  if (!generated && !isReactive && clip.tracks.length > 0) {
    const shaping = given(SHAPING);
    if (shaping.length > 0 && isStrict) throw refusal(motion, `cannot be given another ${shaping[0]}`);
    idle.push(...shaping);
    const fault = courseFault(character, motion, settings);
    if (fault && isStrict) throw refusal(motion, fault);
    if (fault) notes.push(`The clip ${quote(clip.name)} ${fault}.`);
  }
  if (idle.length > 0) notes.push(`These settings have no effect on this motion: ${idle.join(', ')}.`);

  const curved = clip.tracks.flatMap(({ kind, target }) =>
    kind === 'curve' ? [character.rig.joints[target].name] : [],
  );
  const overruled = curved.filter((name) => Object.hasOwn(settings.joints ?? {}, name));
  warnOf(notes, 'Joints that the clip itself moves are not held', overruled.map(quote));

  if (clip.isBorrowed && character.legs.length > 0 && !movesLegs(character, clip)) {
    const fault = `The borrowed clip ${quote(clip.name)} moves no leg of this rig.`;
    if (settings.clip === undefined)
      throw new WalkerError('unmatched-clips', [fault, ...notes, 'To bake it anyway, name it.'].join(' '));
    notes.push(fault);
  }
}

/** How the clip's course differs from the one that was asked for, if it does. */
function courseFault(
  character: Character,
  motion: SelectedClip,
  settings: MotionSettings,
): string | undefined {
  const [heading, turn] = [legHeading(settings), settings.turn || undefined];
  if (heading === undefined && turn === undefined) return undefined;
  const { belt } = measureClip(character, motion.clip);
  const leeway = motion.isDirectional ? OFF_COURSE.nearest : OFF_COURSE.named;
  if (heading !== undefined && Math.abs(wrapDegrees(heading - belt.heading)) > leeway)
    return `travels at a heading of ${Math.round(belt.heading) || 0}°, not ${Math.round(heading)}°`;
  if (turn !== undefined && Math.abs(turn - belt.turn) > OFF_TURN.least + OFF_TURN.fraction * Math.abs(turn))
    return `turns ${Math.round(belt.turn) || 0}° a second, not ${turn}°`;
  return undefined;
}

function refusal({ clip }: SelectedClip, fault: string): WalkerError {
  return new WalkerError(
    'invalid-setting',
    `The clip ${quote(clip.name)} ${fault}. Name a gait to generate one, or leave that setting out.`,
  );
}
