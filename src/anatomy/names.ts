// What node and clip names suggest. They only break ties.
import type { LegHint, Side } from './anatomy.js';

/** `mixamorig:LeftUpLeg.001` gives `mixamorig left up leg 001`. */
function wordsOf(name: string): string {
  return name
    .replace(/([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])|([A-Za-z])(?=\d)|(\d)(?=[A-Za-z])/g, '$& ')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .toLowerCase();
}

/** 1 when the name has a word of `yes`, -1 when it has one of `no`, 0 for both or neither. */
function score(name: string, yes: RegExp, no: RegExp): number {
  const words = wordsOf(name);
  return Number(yes.test(words)) - Number(no.test(words));
}

/** Positive for a part of a leg, negative for what is easily taken for one. Arms and hands say nothing. */
export function legNameScore(name: string): number {
  return score(
    name,
    /leg|foot|feet|thigh|\b(shin|calf|knee|ankle|toe|paw|hoof|femur|tibia)/,
    /(?<![so])wing|skirt|dress|cloak|cloth|mandible|antenna|wheel|\b(fins?|tail|cape|coat|robe|hair|ears?|jaw|fang|palp)\b/,
  );
}

export function isFootName(name: string): boolean {
  return score(name, /foot|ankle|\b(paw|hoof)/, /\b(ik|target|ctrl|control|steps?)\b/) > 0;
}

/** Whether a name is that of a shape for the game's use, which players never see. */
export function isHelperName(name: string): boolean {
  return /\b(hit ?box|colli(der|sion)|bound(s|ing)|aabb)/.test(wordsOf(name));
}

/** Positive for what belongs at the front of a creature, negative for what belongs behind. */
export function frontNameScore(name: string): number {
  return score(
    name,
    /\b(head|neck|eyes?|nose|snout|jaw|mouth|beak|face|front|fl|fr|lf|rf)\b/,
    /\b(tail|cape|backpack|hind|rear|back|bl|br|lh|rh|lb|rb)\b/,
  );
}

export function leftNameScore(name: string): number {
  return score(name, /\b(left|(l|l[fmhb]|[fmhb]l)\b)/, /\b(right|(r|r[fmhb]|[fmhb]r)\b)/);
}

export function sideInName(name: string): Side | undefined {
  return (['right', undefined, 'left'] as const)[leftNameScore(name) + 1];
}

/** A rank from front to back: that of the end which the name gives, or a fraction for the number in `L2`. */
export function rankInName(name: string): number | undefined {
  const words = wordsOf(name);
  if (/\b(mid|[lr]m\b|m[lr]\b)/.test(words)) return END_RANKS.middle;
  if (/\b(front|fore|[lr]f\b|f[lr]\b)/.test(words)) return END_RANKS.front;
  if (/\b(hind|rear|back|[lr][hb]\b|[hb][lr]\b)/.test(words)) return END_RANKS.hind;
  const digits = /\b[lr] (\d+)/.exec(words)?.[1];
  return digits === undefined ? undefined : Number(digits) / 1000;
}

export const END_RANKS: Readonly<Record<NonNullable<LegHint['end']>, number>> = {
  front: -1,
  middle: 0,
  hind: 1,
};

/** 1 for a clip named as ordinary travel, -1 for one named as going backward, otherwise 0. */
export function travelNameScore(name: string): number {
  const words = wordsOf(name);
  if (!/walk|\b(run|trot|gallop|march|move|jog|sprint|crawl)/.test(words)) return 0;
  if (/\b(left|right|strafe|side|turn)/.test(words)) return 0;
  return /\b(back|reverse|bwd)/.test(words) ? -1 : 1;
}
