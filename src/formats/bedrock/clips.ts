// Samples layered animations into clips.
import type { Clip } from '../../rig/clip.js';
import { withAncestors } from '../../rig/rig.js';
import { ADDED_BY_BAKE } from '../bake-record.js';
import { CLIP_NOTES, fpsOf, hasUnknownEasing, lengthOf } from '../bbmodel/animations.js';
import { expressionsOf } from '../bbmodel/keys.js';
import { findPeriod, type Period, type Signal } from '../bbmodel/period.js';
import { piecesOf, sampleCurve, withGlobalRotations } from '../bbmodel/tracks.js';
import { checkLimit } from '../limits.js';
import { quote, warnOf } from '../problems.js';
import { PACE, type Game } from './game.js';
import { curvesOf, expressionsOfAll, offsetsOf, type AnimationLayer } from './layers.js';
import type { EntityPose } from './pose.js';
import { isFormula, type EntityScene, type Staging } from './staging.js';

const NOTES = {
  distance: `Distance is taken to grow by ${PACE} a second, and the speed is measured from the feet, in`,
  ...CLIP_NOTES,
  delay: 'start_delay and loop_delay are not played, in',
  stray: 'Keys for bones that the model does not have are ignored',
  query: 'These values of the game are taken as 0',
  variable: 'Variables that nothing here sets are taken as 0',
  fault: 'Broken Molang is taken as 0',
};

type Note = (kind: keyof typeof NOTES, name: string) => void;

export function clipsOf(
  clips: Staging['clips'],
  pose: EntityPose,
  scene: EntityScene,
  warnings: string[],
): Clip[] {
  const noted = new Map<string, Set<string>>();
  const note: Note = (kind, name) => noted.set(kind, (noted.get(kind) ?? new Set<string>()).add(name));
  let keys = 0;
  const reserve = (more: number): void => checkLimit('sampled keys', (keys += more));
  const sampled = clips.map(({ own, layers }) => sampleClip(own, layers, pose, scene, reserve, note));
  const { scripts } = scene.walking;
  if (scripts?.isCutShort)
    warnings.push(
      "The entity's scripts are too long to run to the end of every clip, so their values then hold.",
    );
  // A property's default is in the behaviour pack, and need not be 0.
  if (scripts?.molang.unknowns.has('query.property')) note('query', 'query.property');
  for (const [source, why] of scripts?.molang.faults ?? [])
    note('fault', `${quote(source)} in the entity (${why})`);
  for (const [kind, sentence] of Object.entries(NOTES)) warnOf(warnings, sentence, noted.get(kind) ?? []);
  return sampled;
}

function sampleClip(
  own: AnimationLayer,
  layers: AnimationLayer[],
  pose: EntityPose,
  scene: EntityScene,
  reserve: (keys: number) => void,
  note: Note,
): Clip {
  const { groups, walking, standing } = scene;
  const { animation, rate } = own;
  walking.molang.unknowns.clear();
  walking.molang.faults.clear();
  const timeline = wraps(own) ? lengthOf(animation) / rate : 0;
  const period: Period = timeline
    ? { duration: timeline, isExact: true }
    : findPeriod(signalsOf(layers, walking));
  // A pose that is given a length is still a clip of that length.
  const duration = period.duration || lengthOf(animation) / rate;
  const under = offsetsOf(
    pose.layers.filter((layer) => !layers.some((live) => live.animation.name === layer.animation.name)),
    groups,
    standing,
  );
  reserve(under.size);
  const curves = curvesOf(layers, duration, under, groups, walking).map((curve) => {
    const pieces = piecesOf(curve, duration);
    reserve(pieces.reduce((sum, count) => sum + count, 1));
    curve.segments.forEach(({ expressions }, segment) =>
      walking.molang.foresee(expressions, pieces[segment]),
    );
    return { curve, pieces };
  });
  const tracks = curves.map(({ curve, pieces }) => sampleCurve(curve, pieces, Number));
  const turned = new Set(tracks.filter(({ kind }) => kind === 'rotation').map(({ target }) => target));
  const globalNodes = new Set([
    ...layers.flatMap((layer) => layer.animation.globalNodes),
    ...pose.layers
      .flatMap((layer) => layer.animation.globalNodes)
      .filter((node) => [...withAncestors(pose, [node])].some((above) => turned.has(above))),
  ]);
  if (!period.isExact) note('inexact', quote(animation.name));
  const isIncomplete = noteGaps(own, duration, scene, note);
  const events = animation.events.map((event) => ({ ...event, time: event.time / rate }));
  return {
    name: animation.name,
    duration,
    fps: fpsOf(animation, rate),
    looping: animation.looping || (!timeline && period.duration > 0),
    autoPlay: false,
    tracks: withGlobalRotations(pose.bound, tracks, [...globalNodes], duration, reserve),
    ...(events.length > 0 && { extras: { events } }),
    ...(events.some(({ script }) => script?.includes(ADDED_BY_BAKE)) && { isDerived: true }),
    ...(isIncomplete && { isIncomplete }),
  };
}

/** A length only starts the clip's own clock again. Formulas of distance or of life time run on. */
function wraps({ animation }: AnimationLayer): boolean {
  return !isFormula(animation) || expressionsOfAll(animation).some((source) => /anim_time/i.test(source));
}

function signalsOf(layers: AnimationLayer[], game: Game): Signal[] {
  const signals = new Map<string, Signal>();
  for (const { animation, rate } of layers) {
    for (const { channel, keys } of animation.channels) {
      const isAngle = channel === 'rotation';
      for (const source of expressionsOf(keys.at(-1)!))
        signals.set(`${isAngle} ${rate} ${source}`, {
          valueAt: (time) => game.evaluate(source, time, time * rate),
          isAngle,
        });
    }
  }
  return [...signals.values()];
}

/** Notes what was assumed or left out. True when the game would then show something else. */
function noteGaps(
  { animation }: AnimationLayer,
  duration: number,
  { walking, plays }: EntityScene,
  note: Note,
): boolean {
  const { clock, strays, hasDelay } = animation;
  const name = quote(animation.name);
  if (clock && !walking.rateOf(clock)) note('clock', name);
  else if (
    [clock, ...expressionsOfAll(animation)].some((source) =>
      /distance_moved|walk_distance|limb_swing/i.test(source),
    )
  )
    note('distance', name);
  if (hasDelay) note('delay', name);
  if (hasUnknownEasing(animation)) note('easing', name);
  for (const bone of strays) note('stray', quote(bone));
  const { unknowns, faults } = walking.molang;
  const isQuery = (unknown: string): boolean => unknown.startsWith('query.');
  for (const unknown of unknowns) note(isQuery(unknown) ? 'query' : 'variable', unknown);
  for (const [source, why] of faults) note('fault', `${quote(source)} in ${name} (${why})`);
  // With its entity at hand, a variable that no script sets is 0 in the game too.
  const lacksVariables = !plays && ![...unknowns].every(isQuery);
  return (
    hasUnknownEasing(animation) || faults.size > 0 || lacksVariables || (unknowns.size > 0 && duration === 0)
  );
}
