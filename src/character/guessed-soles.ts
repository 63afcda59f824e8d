// Measures a model whose meshes are only a stand-in as the bare rig that it was drawn for.
import { inverseOf } from '../math/affine.js';
import type { Vec3 } from '../math/core.js';
import { characterFrom, type Character } from './character.js';

/** Each sole becomes one point: the ground under the pivot of the leg's last part. */
export function withGuessedSoles(character: Character): Character {
  const { rig, rest } = character;
  const legs = character.legs.map((leg) => {
    const [x, , z] = rest.origin(leg.foot);
    const tread: Vec3 = [x, leg.tread[1], z];
    const sole = {
      positions: Float32Array.from(tread),
      binding: { bindings: new Uint16Array(4), weights: Float32Array.of(1, 0, 0, 0) },
      bindings: [{ node: leg.foot, inverseBind: inverseOf(rest.world[leg.foot]) }],
    };
    return { ...leg, tread, sole };
  });
  return characterFrom(rig, { ...character, legs, hasGuessedSoles: true });
}
