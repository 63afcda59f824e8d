import { originOf } from '../../src/math/core.js';
import { Pose } from '../../src/rig/pose.js';
import { isWithin } from '../../src/rig/rig.js';

/**
 * The built-in centipede's second segment and its legs, repeated `pairs` times, with the anatomy to match.
 * Its geometry is shared, so that even a thousand segments are quick to make.
 */
export function lengthened(source, sourceAnatomy, pairs) {
  const sourceLegs = sourceAnatomy.legs.filter(({ pair }) => pair === 1);
  const segment = source.nodes[sourceLegs[0].chain[0]].parent;
  const parts = source.order.filter(
    (node) => node === segment || sourceLegs.some(({ chain }) => isWithin(source.nodes, node, chain[0])),
  );
  const spacing = sourceLegs[0].hip[2] - sourceAnatomy.legs[0].hip[2];
  const origin = originOf(new Pose(source).world[segment]);
  const rig = { ...source, nodes: [], order: [], joints: [], bindings: [], meshes: [], clips: [] };
  const anatomy = { ...sourceAnatomy, body: 0, legs: [] };
  for (let pair = 0; pair < pairs; pair++) {
    const copyOf = (node) => pair * parts.length + parts.indexOf(node);
    const moved = ([x, y, z]) => [x, y, z + pair * spacing];
    const rebound = ({ node, inverseBind }) => ({ node: copyOf(node), inverseBind });
    for (const node of parts) {
      const part = source.nodes[node];
      const parent = node !== segment ? copyOf(part.parent) : pair > 0 ? copyOf(node) - parts.length : -1;
      const translation = node !== segment ? part.translation : pair > 0 ? [0, 0, spacing] : origin;
      rig.order.push(rig.nodes.push({ ...part, name: `${part.name}_${pair}`, parent, translation }) - 1);
      rig.joints.push(
        ...source.joints
          .filter((joint) => joint.node === node)
          .map((joint) => ({ ...joint, node: copyOf(node) })),
      );
      rig.bindings.push(rebound(source.bindings[node]));
      rig.meshes.push({ ...source.meshes[node], node: copyOf(node), binding: copyOf(node) });
    }
    for (const leg of sourceLegs) {
      anatomy.legs.push({
        ...leg,
        name: `${leg.name[0]}${pair + 1}`,
        pair,
        chain: leg.chain.map(copyOf),
        ankle: copyOf(leg.ankle),
        foot: copyOf(leg.foot),
        hip: moved(leg.hip),
        tread: moved(leg.tread),
        sole: { ...leg.sole, bindings: leg.sole.bindings.map(rebound) },
      });
    }
  }
  return { rig, anatomy };
}
