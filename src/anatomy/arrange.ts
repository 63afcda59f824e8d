// Gives detected legs their sides, pairs and names.
import { vec3 } from 'gl-matrix';
import { directionOf, newVec3, type Vec3 } from '../math/core.js';
import type { Side } from './anatomy.js';
import type { FoundLeg } from './found-leg.js';
import { END_RANKS, rankInName, sideInName } from './names.js';
import { mean } from '../math/series.js';

/** Places closer than this fraction of the leg length are the same, and names may tell them apart. */
const UNSETTLED = 0.02;

export interface PlacedLeg {
  leg: FoundLeg;
  name: string;
  side: Side;
  pair: number;
}

interface Place {
  leg: FoundLeg;
  side: Side;
  /** In leg lengths. */
  ahead: number;
}

/** Gives each leg its side, pair and name; front pair first, left before right. */
export function arrangeLegs(legs: readonly FoundLeg[], forward: Vec3, legLength: number): PlacedLeg[] {
  // Mostly the hip, since a stride moves the foot; but legs can fan out from one point.
  const along = ({ hip, tread }: FoundLeg, direction: Vec3): number =>
    vec3.dot(vec3.lerp(newVec3(), hip, tread, 0.2), direction) / legLength;
  const left = directionOf(forward, -90);
  const middle = mean(legs, (leg) => along(leg, left));
  const places = legs.map((leg): Place => {
    const offset = along(leg, left) - middle;
    const named = Math.abs(offset) < UNSETTLED ? sideInName(leg.hint?.foot ?? leg.chain[0].name) : undefined;
    const side = leg.hint?.side ?? named ?? (offset > -UNSETTLED / 100 ? 'left' : 'right');
    return { leg, side, ahead: along(leg, forward) };
  });
  const [lefts, rights] = ['left', 'right'].map((side) =>
    frontToBack(places.filter((place) => place.side === side)),
  );
  const pairs = pairUp(lefts, rights);
  return pairs.flatMap((members, pair) =>
    members.map(({ leg, side }) => {
      const suffix = pairs.length === 1 ? '' : pairs.length === 2 ? 'FH'[pair] : pair + 1;
      return { leg, side, pair, name: `${side === 'left' ? 'L' : 'R'}${suffix}` };
    }),
  );
}

function statedRank({ leg }: Place): number {
  return END_RANKS[leg.hint?.end ?? 'middle'];
}

function frontToBack(places: Place[]): Place[] {
  const namedRank = ({ leg }: Place): number => rankInName(leg.hint?.foot ?? leg.chain[0].name) ?? 0;
  const isStated = ({ leg }: Place): number => Number(leg.hint?.end !== undefined);
  places.sort((first, second) => {
    const lead = second.ahead - first.ahead;
    const byName = Math.abs(lead) < UNSETTLED ? namedRank(first) - namedRank(second) : 0;
    return statedRank(first) - statedRank(second) || byName || lead;
  });
  // A leg stated to be in the middle leaves the ends to those of which nothing is said.
  const middles = places.filter((place) => isStated(place) && statedRank(place) === 0);
  const others = places.filter((place) => !middles.includes(place));
  const fronts = others.filter((place) => statedRank(place) < 0).length;
  const hinds = others.filter((place) => statedRank(place) > 0).length;
  const halfway = Math.min(Math.max(Math.ceil(others.length / 2), fronts), others.length - hinds);
  return others.toSpliced(halfway, 0, ...middles);
}

/** Where one side has more legs, those with nothing opposite them make pairs of one. */
function pairUp(lefts: Place[], rights: Place[]): Place[][] {
  const pairs: Place[][] = [];
  while (lefts.length + rights.length > 0) {
    const [more, fewer] = lefts.length > rights.length ? [lefts, rights] : [rights, lefts];
    const missBy = (place: Place): number =>
      statedRank(fewer[0]) !== 0
        ? -statedRank(fewer[0]) * more.indexOf(place)
        : Math.abs(place.ahead - fewer[0].ahead);
    const isAlone = more.length > fewer.length && (fewer.length === 0 || missBy(more[1]) < missBy(more[0]));
    pairs.push(isAlone ? more.splice(0, 1) : [...lefts.splice(0, 1), ...rights.splice(0, 1)]);
  }
  return pairs;
}
