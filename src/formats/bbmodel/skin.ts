// Binds the vertices of a mesh to the bones of its armature.
import { mat4 } from 'gl-matrix';
import { inverseOf } from '../../math/affine.js';
import { newMat4 } from '../../math/core.js';
import { sum } from '../../math/series.js';
import { Pose } from '../../rig/pose.js';
import { isWithin, type Binding, type Skin } from '../../rig/rig.js';
import { quote } from '../problems.js';
import type { Face, Influence } from './face.js';
import { recordAt, toNumber, type Fields } from './fields.js';
import { nodesOf, type Group } from './outliner.js';

/** A weight's key is a vertex's, or that after this much of its mesh's uuid. */
const UUID_PREFIX = 6;

/** For a mesh in the group `holder`: gives a vertex's strongest bones. Undefined unless that is an armature. */
export function influencesIn(
  groups: readonly Group[],
  holder: number,
  mesh: Fields,
): ((vertex: string) => Influence[]) | undefined {
  if (groups[holder].element?.type !== 'armature') return undefined;
  const prefix = `${String(mesh.uuid).slice(0, UUID_PREFIX)}:`;
  const byVertex = new Map<string, Influence[]>();
  const nodes = nodesOf(groups);
  groups.forEach(({ element, name }, bone) => {
    if (!element?.vertex_weights || !isWithin(nodes, bone, holder)) return;
    const weights = recordAt(element.vertex_weights, `"vertex_weights" of bone ${quote(name)}`);
    for (const [key, given] of Object.entries(weights)) {
      const vertex = key.startsWith(prefix) ? key.slice(prefix.length) : key;
      const weight = toNumber(given);
      if (!(weight > 0) || (vertex === key && prefix + key in weights)) continue;
      byVertex.set(vertex, [...(byVertex.get(vertex) ?? []), { bone, weight }]);
    }
  });
  return (vertex) =>
    (byVertex.get(vertex) ?? []).toSorted((first, second) => second.weight - first.weight).slice(0, 4);
}

/** The skin of faces whose corners are in the space of `holder`. It adds to `bindings`; a corner with no bone stays with the holder. */
export function skinOf(faces: Face[], holder: number, groups: readonly Group[], bindings: Binding[]): Skin {
  const { world } = new Pose({ nodes: nodesOf(groups), order: [...groups.keys()], joints: [] });
  const known = new Map<number, number>();
  const bindingOf = (node: number): number => {
    if (!known.has(node))
      known.set(
        node,
        bindings.push({
          node,
          inverseBind: mat4.multiply(newMat4(), inverseOf(world[node]), world[holder]),
        }) - 1,
      );
    return known.get(node)!;
  };
  const corners = faces.flatMap(({ corners, influences }) =>
    corners.map((_, corner) => influences?.[corner] ?? []),
  );
  const skin = {
    bindings: new Uint16Array(4 * corners.length),
    weights: new Float32Array(4 * corners.length),
  };
  corners.forEach((given, vertex) => {
    const influences = given.length > 0 ? given : [{ bone: holder, weight: 1 }];
    const total = sum(influences, ({ weight }) => weight);
    skin.bindings.fill(bindingOf(influences[0].bone), 4 * vertex, 4 * vertex + 4);
    influences.forEach(({ bone, weight }, slot) => {
      skin.bindings[4 * vertex + slot] = bindingOf(bone);
      skin.weights[4 * vertex + slot] = weight / total;
    });
  });
  return skin;
}
