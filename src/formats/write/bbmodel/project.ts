// A Blockbench project, opened to be changed.
import type { Rig } from '../../../rig/rig.js';
import { readAnimations, type Animation } from '../../bbmodel/animations.js';
import { isHytale, recordsAt, toNumber, type Fields } from '../../bbmodel/fields.js';
import { withShapeGroups } from '../../bbmodel/hytale.js';
import { readIkChains, type IkChain } from '../../bbmodel/ik.js';
import { Molang } from '../../bbmodel/molang.js';
import { ADDED_ROOT, readOutline, type Outline } from '../../bbmodel/outliner.js';
import { parseJson } from '../../json.js';
import type { Bones } from '../keyframes/channels.js';
import type { Base } from '../keyframes/key-take.js';

export interface Project extends Bones, Outline {
  groups: Outline['groups'];
  json: Fields;
  chains: IkChain[];
  /** One of each for every clip of the rig: as the file has it, and as the reader took it. */
  listed: Fields[];
  animations: Animation[];
}

/** A weight nearer to 0 would take keys of many turns to make up for. */
const LEAST_WEIGHT = 0.05;
/** Times at which a weight that is an expression is seen to be steady. */
const WEIGHT_CHECKS = 16;
/** The range to which Blockbench holds an animation's snapping. */
const SNAPPINGS = [10, 500];

/** `rig` must have been read from `bytes`. */
export function openProject(bytes: Uint8Array, rig: Rig): Project {
  const json = parseJson(bytes) as Fields;
  const plain = readOutline(json, []);
  const outline = isHytale(json) ? withShapeGroups(json, plain) : plain;
  const { groups } = outline;
  // The nodes that the reader adds have no animator, and nor has an armature.
  const keyable = [...plain.groups.keys()].filter((node) => {
    const { uuid, name, element } = groups[node];
    return uuid === undefined ? name !== ADDED_ROOT : element?.type !== 'armature';
  });
  return {
    ...outline,
    rig,
    json,
    keyable: new Set(keyable),
    composes: isHytale(json),
    chains: readIkChains(outline, []),
    listed: recordsAt(json.animations, 'animations'),
    animations: readAnimations(json, groups, []),
  };
}

/** Undefined for an animation whose blend weight changes as it plays, so that no keys can be added under it. */
export function baseOf({ rig, json, listed, animations }: Project, index: number): Base | undefined {
  const { weight, clock, channels, length } = animations[index];
  const clip = rig.clips[index];
  const molang = new Molang(json);
  const rate = (clock && molang.rateOf(clock)) || 1;
  const weights = Array.from({ length: WEIGHT_CHECKS }, (_, check) => {
    if (typeof weight === 'number') return weight;
    return molang.knows(weight) ? molang.evaluate(weight, (clip.duration * rate * check) / WEIGHT_CHECKS) : 1;
  });
  if (Math.abs(weights[0]) < LEAST_WEIGHT || weights.some((each) => each !== weights[0])) return undefined;
  const snapping = toNumber(listed[index].snapping);
  return {
    clip,
    weight: weights[0],
    rate,
    snapping: length > 0 && snapping >= SNAPPINGS[0] && snapping <= SNAPPINGS[1] ? snapping : undefined,
    keeps: (node, channel, end) =>
      !channels.some(
        (each) => each.node === node && each.channel === channel && each.keys.at(-1)!.time > end,
      ),
  };
}
