// Measures any animation of a GLB with the player in `baked-glb.ts`, which shares no code with the product.
import { vec3 } from 'gl-matrix';
import { openGlb, place, poseAt, verticesOf } from './baked-glb.js';

/** Primes, so that what lies between keys is seen too. */
const SAMPLES = 151;
const SEARCH_INTERVAL = 7;
const LOWEST_KEPT = 4;
const AHEAD = { '+x': [1, 0], '-x': [-1, 0], '+z': [0, 1], '-z': [0, -1] };

const originOf = (matrix) => matrix.slice(12, 15);
const isBelow = (node, top) => !!node && (node === top || isBelow(node.getParentNode(), top));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** One animation of a file, as poses at even phases with the closing one. `times` limits it to a part. */
export async function play(bytes, name, [from, to] = []) {
  const gltf = await openGlb(bytes);
  const animations = gltf.getRoot().listAnimations();
  const animation = animations.find((each, index) => (each.getName() || `Anim_${index}`) === name);
  const end = to ?? Math.max(...animation.listSamplers().map((sampler) => sampler.getInput().getMax([])[0]));
  const duration = end - (from ?? 0);
  const poses = Array.from({ length: SAMPLES + 1 }, (_, sample) =>
    poseAt(animation, (from ?? 0) + (duration * sample) / SAMPLES),
  );
  return { gltf, animation, duration, poses, vertices: verticesOf(gltf) };
}

/** The nodes that move vertices, or all of them in a file that has hardly any such. */
function jointsOf({ gltf, vertices }) {
  const used = new Set(vertices.flatMap((vertex) => vertex.map(({ node }) => node)));
  return gltf
    .getRoot()
    .listNodes()
    .filter((node) => used.size < 3 || used.has(node));
}

/** The farthest that a joint is from its start at the end, in the file's units. */
export function seamOf(played) {
  const { poses } = played;
  return Math.max(
    ...jointsOf(played).map((node) => vec3.distance(originOf(poses[0](node)), originOf(poses.at(-1)(node)))),
  );
}

/** The mean distance between the joints of two versions at the same phases, in the file's units. */
export function displacementOf(before, after) {
  const [old, now] = [before, after].map(jointsOf);
  return mean(
    before.poses.flatMap((pose, sample) =>
      old.map((node, joint) =>
        vec3.distance(originOf(pose(node)), originOf(after.poses[sample](now[joint]))),
      ),
    ),
  );
}

/**
 * In strides: the widest drift of whichever vertex bears the weight, over the belt that the extras declare, for as
 * long as a foot stays within `band` leg lengths of its lowest. `rig` is that of a report, for the feet and the facing.
 */
export function slideOf({ gltf, animation, duration, poses, vertices }, rig, strides, band) {
  const { speed, heading = 0 } = animation.getExtras();
  const [[x, z], angle] = [AHEAD[rig.forward], (heading * Math.PI) / 180];
  const way = [x * Math.cos(angle) - z * Math.sin(angle), z * Math.cos(angle) + x * Math.sin(angle)];
  const beltStep = way.map((share) => (share * speed * duration) / SAMPLES);
  const nodes = gltf.getRoot().listNodes();
  const feet = rig.legs.map(({ foot }) =>
    nodes.find((node, index) => (node.getName() || `Node_${index}`) === foot),
  );
  const drifts = feet.flatMap((foot) => {
    let top = foot;
    while (
      top.getParentNode() &&
      !feet.some((other) => other !== foot && isBelow(other, top.getParentNode()))
    )
      top = top.getParentNode();
    const skin = vertices.filter(([strongest]) => isBelow(strongest?.node, top));
    // A bare skeleton has only its joints to stand on.
    const leg =
      skin.length > 0
        ? skin
        : nodes.filter((node) => isBelow(node, top)).map((node) => [{ node, weight: 1, point: [0, 0, 0] }]);
    const lowestIn = (pose) =>
      leg
        .map((vertex) => ({ vertex, height: place(vertex, pose)[1] }))
        .sort((first, second) => first.height - second.height)
        .slice(0, LOWEST_KEPT * 6)
        .map(({ vertex }) => vertex);
    const sole = [...new Set(poses.filter((_, sample) => sample % SEARCH_INTERVAL === 0).flatMap(lowestIn))];
    const frames = poses.map((pose) => sole.map((vertex) => place(vertex, pose)));
    const heights = frames.map((points) => Math.min(...points.map((point) => point[1])));
    const ceiling = Math.min(...heights) + band * rig.legLength;
    const widths = [0];
    let path = [[0, 0]];
    // Twice round, for a contact that lies across the seam.
    for (let step = 0; step < 2 * SAMPLES; step++) {
      const at = step % SAMPLES;
      if (Math.max(heights[at], heights[at + 1]) > ceiling) {
        path = [[0, 0]];
        continue;
      }
      const sums = frames[at].map((point, vertex) => point[1] + frames[at + 1][vertex][1]);
      const bearing = sums.indexOf(Math.min(...sums));
      const next = [0, 1].map(
        (axis) =>
          path.at(-1)[axis] +
          frames[at + 1][bearing][2 * axis] -
          frames[at][bearing][2 * axis] +
          beltStep[axis],
      );
      widths.push(Math.max(...path.map((point) => Math.hypot(next[0] - point[0], next[1] - point[1]))));
      path.push(next);
    }
    return widths;
  });
  return (Math.max(...drifts) * strides) / (speed * duration);
}
