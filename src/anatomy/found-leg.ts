// Gives chosen limbs their segments and soles, and finds the ground and the leg length.
import type { Vec3 } from '../math/core.js';
import type { LegHint, Sole } from './anatomy.js';
import type { Bone } from './bone.js';
import { areTwins, heightOf, type LegCandidate } from './limbs.js';
import { divideLike, divideLimb, type Segments } from './segments.js';
import { findSole, estimateSole } from './sole.js';
import { levelDistance } from '../math/bounds.js';
import { likeness, lowest, mean, percentile } from '../math/series.js';
import type { BoneTree } from './bone-tree.js';

/** A limb that is taken for a leg, by detection or on the user's word. */
export interface ChosenLimb {
  limb: LegCandidate;
  hint?: LegHint;
  /** The bone that the hint's `hip` names. */
  hip?: Bone;
}

/** A leg that has no side or place in the order yet. */
export interface FoundLeg extends Segments {
  hint?: LegHint;
  hip: Vec3;
  tread: Vec3;
  sole: Sole;
}

export interface Stand {
  legs: FoundLeg[];
  ground: number;
  legLength: number;
}

/** The least leg length, as a fraction of the length along the bones: sprawled hips can be at the floor. */
const LEAST_HEIGHT = 0.2;
/** Hips less like the median than this, such as a horse's hind ones, do not count towards the length. */
const TYPICAL = 0.85;

/** `chosen` must not be empty. */
export function buildLegs(tree: BoneTree, chosen: readonly ChosenLimb[]): Stand {
  const divided = divideAll(tree, chosen);
  const lengthAbove = (ground: number): number => {
    const heights = chosen.map(({ limb }, index) => {
      const hipHeight = divided[index].chain[0].pivot[1] - ground;
      const isLooseFoot = limb.depth === 1 && hipHeight < heightOf(limb);
      return Math.max(isLooseFoot ? limb.high - ground : hipHeight, LEAST_HEIGHT * limb.length);
    });
    const median = percentile(heights, 0.5, Math.floor);
    const typical = heights.filter((height) => likeness(height, median) > TYPICAL);
    return mean(typical) || 1;
  };
  const roughLength = lengthAbove(lowest(chosen, ({ limb }) => limb.tip[1]));
  const legs = divided.map((segments, index): FoundLeg => {
    const { limb, hint } = chosen[index];
    const footing = tree.isBare
      ? estimateSole(tree, segments, limb.tip[1])
      : findSole(tree, segments, roughLength);
    return { ...segments, ...footing, hint, hip: [...segments.chain[0].pivot] };
  });
  const ground = lowest(legs, ({ tread }) => tread[1]);
  return { legs, ground, legLength: lengthAbove(ground) };
}

/** A raised or trailing leg is divided like its planted twin, so that a pair always agrees. */
function divideAll(tree: BoneTree, chosen: readonly ChosenLimb[]): Segments[] {
  const slant = ({ limb }: ChosenLimb): number => limb.tip[1] + 0.1 * levelDistance(limb.root, limb.tip);
  const models = new Map<LegCandidate, Segments>();
  const divided = new Map<LegCandidate, Segments>();
  for (const { limb, hip } of chosen.toSorted((first, second) => slant(first) - slant(second))) {
    const twin = [...models].find(
      ([other]) =>
        other.top.parent === limb.top.parent &&
        areTwins(limb, other) &&
        likeness(limb.length, other.length) > 0.97,
    );
    const copy = twin && !hip ? divideLike(limb, twin[1]) : undefined;
    const segments = copy ?? divideLimb(tree, limb, hip);
    if (!copy && !hip) models.set(limb, segments);
    divided.set(limb, segments);
  }
  return chosen.flatMap(({ limb }) => divided.get(limb) ?? []);
}
