import { mat4, quat, vec3 } from 'gl-matrix';
import { newMat4 } from '../../src/math/core.js';
import { Pose } from '../../src/rig/pose.js';
import { bindingMatrices, placeVertex } from '../../src/rig/skinning.js';
import { Bvh, Hit } from '../../src/terrain/bvh.js';
import { STEP } from '../../src/reactive/state.js';

/** In leg lengths: a sole this near the terrain is on it. */
const TOUCHING = 0.01;
/** In leg lengths: the vertices this near the lowest at rest are the sole. Higher ones may be the shin's. */
const UNDERSIDE = 0.03;
/** Askew, so that it runs along no face of a course. */
const OUTWARD = [0.0137, 1, 0.0071];

function matricesOf(bindings, pose, placement) {
  return bindingMatrices(bindings, pose).map((matrix) => mat4.multiply(matrix, placement, matrix));
}

/** One vertex for each place on the underside of a sole. */
function undersideOf(sole, rig, legLength) {
  const [vertices] = placeAll([sole], sole.bindings, new Pose(rig), newMat4());
  const lowest = Math.min(...vertices.map((vertex) => vertex[1]));
  const byPlace = new Map(vertices.map((vertex, index) => [vertex.join(), index]));
  return [...byPlace.values()].filter((index) => vertices[index][1] < lowest + UNDERSIDE * legLength);
}

/** Every vertex of some meshes in terrain space, from the pose and the placement alone. */
function placeAll(meshes, bindings, pose, placement) {
  const matrices = matricesOf(bindings, pose, placement);
  return meshes.map((mesh) =>
    Array.from({ length: mesh.positions.length / 3 }, (_, vertex) =>
      placeVertex(mesh, vertex, matrices, [0, 0, 0]),
    ),
  );
}

/** The distance from a closed terrain, negative inside it, as far as `limit`. */
export function heightProbe(terrain, limit) {
  const bvh = new Bvh(terrain);
  const hit = new Hit();
  return (point) => {
    const distance = bvh.closest(point, limit, hit) ? hit.distance : limit;
    const isInside =
      bvh.raycast(point, vec3.scaleAndAdd([], point, OUTWARD, 1e4 * limit), hit) && hit.isBehind;
    return isInside ? -distance : distance;
  };
}

/**
 * Runs a simulation and measures it from its posed vertices, in leg lengths. A foot is planted while its sole
 * touches the terrain, whatever the simulation says. Poses half-way between steps are measured too, as a
 * recording would play them. The whole skin is looked at once in `skinEvery` steps.
 */
export function probeRun(
  rig,
  anatomy,
  terrain,
  simulation,
  seconds,
  { skinEvery = 20, each = () => {} } = {},
) {
  const { legs, legLength } = anatomy;
  const heightOf = heightProbe(terrain, legLength / 2);
  const found = {
    slide: 0,
    depth: 0,
    stretch: 0,
    jump: 0,
    lowestUp: 1,
    fewestDown: legs.length,
    travel: 0,
    where: {},
  };
  const tracks = legs.map(() => ({ anchor: undefined, last: undefined, steps: 0 }));
  const undersides = legs.map(({ sole }) => undersideOf(sole, rig, legLength));
  const note = (name, value, what) => {
    if (value <= found[name]) return;
    found[name] = value;
    found.where[name] = `${what} at ${simulation.time.toFixed(2)} s`;
  };
  const [halfway, halfwayPlacement] = [
    new Pose(rig).blendTowards(simulation.pose, 1),
    [...simulation.placement],
  ];

  function measureFeet(pose, placement, isStep) {
    let down = 0;
    legs.forEach((leg, index) => {
      const track = tracks[index];
      const matrices = matricesOf(leg.sole.bindings, pose, placement);
      const sole = undersides[index].map((vertex) => placeVertex(leg.sole, vertex, matrices, [0, 0, 0]));
      if (isStep) {
        const height =
          sole.reduce((least, vertex) => Math.min(least, heightOf(vertex)), Infinity) / legLength;
        note('depth', -height, leg.name);
        if (track.last) note('jump', vec3.distance(track.last, sole[0]) / legLength, leg.name);
        track.last = sole[0];
        if (height > TOUCHING) track.anchor = track.between = undefined;
        else if (!track.anchor) [track.anchor, track.steps] = [sole, track.steps + 1];
        if (!track.anchor) return;
        down++;
        for (const placed of [sole, track.between ?? sole]) {
          placed.forEach((vertex, at) =>
            note('slide', vec3.distance(vertex, track.anchor[at]) / legLength, leg.name),
          );
        }
      } else if (track.anchor) track.between = sole;
    });
    if (isStep) found.fewestDown = Math.min(found.fewestDown, down);
  }

  function measureStretch(pose) {
    for (const { chain, ankle, name } of legs) {
      const joints = [...chain, ankle]
        .filter((node) => node >= 0)
        .map((node) => pose.world[node].slice(12, 15));
      const length = joints
        .slice(1)
        .reduce((sum, joint, index) => sum + vec3.distance(joint, joints[index]), 0);
      if (joints.length > 2) note('stretch', vec3.distance(joints[0], joints.at(-1)) / length, name);
    }
  }

  for (let step = 0; step < seconds / STEP; step++) {
    const before = simulation.placement.slice(12, 15);
    simulation.step();
    const { pose, placement } = simulation;
    measureFeet(halfway.blendTowards(pose, 0.5).updateWorld(), blend(halfwayPlacement, placement), false);
    measureFeet(pose.updateWorld(), placement, true);
    measureStretch(pose);
    halfway.blendTowards(pose, 1);
    mat4.copy(halfwayPlacement, placement);
    found.lowestUp = Math.min(found.lowestUp, placement[5]);
    found.travel += vec3.distance(before, placement.slice(12, 15)) / legLength;
    if (step % skinEvery === 0) {
      placeAll(rig.meshes, rig.bindings, pose, placement).forEach((vertices, mesh) => {
        const { name } = rig.nodes[rig.meshes[mesh].node];
        let [clear, room] = [vertices[0], 0];
        for (const vertex of vertices) {
          // No terrain is nearer to the last vertex measured than its height.
          if (vec3.distance(vertex, clear) < room) continue;
          [clear, room] = [vertex, heightOf(vertex)];
          note('depth', -room / legLength, name);
        }
      });
    }
    each(simulation);
  }
  return { ...found, steps: tracks.map(({ steps }) => steps) };
}

/** Half-way between two rigid transforms, as glTF blends a node's translation and rotation. */
function blend(from, to) {
  const [first, second] = [from, to].map((matrix) => mat4.getRotation([], matrix));
  const translation = vec3.lerp([], from.slice(12, 15), to.slice(12, 15), 0.5);
  return mat4.fromRotationTranslation(newMat4(), quat.slerp([], first, second, 0.5), translation);
}
