// Detects hitboxes, which are in the file but never drawn.
import { vec3 } from 'gl-matrix';
import { boxOf, middleOf } from '../../math/bounds.js';
import { quote, warnOf } from '../problems.js';
import type { Face, ElementShape } from './face.js';

/** Server plugins find a model's collision box by such a name, and never draw it. */
const HITBOX = /hit[\s_-]?box|bounding[\s_-]?box|collision|collider/i;
/** Only the largest few bare shapes can enclose a model, and each costs a pass over all the others. */
const MOST_CANDIDATES = 8;

/** Leaves out boxes that are there for a game's physics. They would hide the model and stand in for its feet. */
export function withoutMarkers(shapes: ElementShape[], warnings: string[]): ElementShape[] {
  const markers = new Set([
    ...shapes.filter(({ name, groupName }) => HITBOX.test(`${name}/${groupName}`)),
    ...bareEnclosures(shapes),
  ]);
  if (markers.size === shapes.length) return shapes;
  const names = [...markers].map(({ name, groupName }) => `${quote(name)} in ${quote(groupName)}`);
  warnOf(warnings, 'Boxes that look like hitboxes are left out', names);
  return shapes.filter((shape) => !markers.has(shape));
}

/** Untextured shapes that enclose the centres of most textured ones. */
function bareEnclosures(shapes: ElementShape[]): ElementShape[] {
  const boxes = shapes.map((shape) => ({
    shape,
    isBare: shape.faces.every(isBare),
    ...boxOf(shape.faces.flatMap(({ corners }) => corners)),
  }));
  const middles = boxes.filter(({ isBare }) => !isBare).map(middleOf);
  return boxes
    .filter(({ isBare }) => isBare)
    .sort((first, second) => vec3.distance(second.min, second.max) - vec3.distance(first.min, first.max))
    .slice(0, MOST_CANDIDATES)
    .filter(({ min, max }) => {
      const held = middles.filter((middle) => middle.every((at, axis) => at > min[axis] && at < max[axis]));
      return held.length > 1 && held.length > middles.length / 2;
    })
    .map(({ shape }) => shape);
}

function isBare({ texture, uvs }: Face): boolean {
  return !texture || uvs.every(([u, v]) => u === 0 && v === 0);
}
