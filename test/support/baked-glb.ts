// Plays and measures a GLB with none of the project's own code, so that the two cannot share a mistake.
import assert from 'node:assert/strict';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { mat4, quat, vec3 } from 'gl-matrix';
import validator from 'gltf-validator';

/** A prime, so that what lies between keys is seen too. */
const SAMPLES = 251;
/** The sole is looked for in one pose of this many, and that many vertices are kept from each. */
const SEARCH_INTERVAL = 10;
const LOWEST_KEPT = 6;
/** A foot is down while it is within this share of its own lift of its lowest point. */
const CONTACT_BAND = 0.01;
/** Strides: the least such band. A person's foot lifts so little that the ripple between keys would leave the first. */
const LEAST_BAND = 0.001;

export function openGlb(bytes) {
  return new NodeIO().registerExtensions(ALL_EXTENSIONS).readBinary(bytes);
}

export function jsonOf(glb) {
  const bytes = Buffer.from(glb);
  return JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));
}

/** The codes of the errors that the Khronos validator finds. A file that needs any other file has one. */
export async function validatorErrors(bytes) {
  const externalResourceFunction = () => Promise.reject(new Error('not self-contained'));
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0, externalResourceFunction });
  return [...new Set(issues.messages.filter(({ severity }) => severity === 0).map(({ code }) => code))];
}

export async function assertValid(bytes) {
  assert.deepEqual(await validatorErrors(bytes), []);
}

function sampleChannel(channel, time) {
  const sampler = channel.getSampler();
  const times = sampler.getInput().getArray();
  const key = Math.max(
    0,
    times.findLastIndex((keyTime) => keyTime <= time),
  );
  const next = Math.min(key + 1, times.length - 1);
  const [from, to] = [key, next].map((index) => sampler.getOutput().getElement(index, []));
  if (next === key || sampler.getInterpolation() === 'STEP') return from;
  assert.equal(sampler.getInterpolation(), 'LINEAR');
  const share = Math.max(0, (time - times[key]) / (times[next] - times[key]));
  return (channel.getTargetPath() === 'rotation' ? quat.slerp : vec3.lerp)([], from, to, share);
}

/** Gives the world matrix of any node at `time`; with no animation, at rest. */
export function poseAt(animation, time) {
  const channels = animation?.listChannels() ?? [];
  const worlds = new Map();
  return function worldOf(node) {
    if (!node) return mat4.identity([]);
    if (!worlds.has(node)) {
      const local = {
        translation: node.getTranslation(),
        rotation: node.getRotation(),
        scale: node.getScale(),
      };
      for (const channel of channels) {
        if (channel.getTargetNode() === node && channel.getTargetPath() in local)
          local[channel.getTargetPath()] = sampleChannel(channel, time);
      }
      const matrix = mat4.fromRotationTranslationScale([], local.rotation, local.translation, local.scale);
      worlds.set(node, mat4.multiply([], worldOf(node.getParentNode()), matrix));
    }
    return worlds.get(node);
  };
}

/** Each vertex as its influences, strongest first: a node, a weight, and the point in that node's space. */
export function verticesOf(gltf) {
  return gltf
    .getRoot()
    .listNodes()
    .flatMap((node) => {
      const skin = node.getSkin();
      const bones = skin?.listJoints();
      const binds = bones?.map((_, joint) => skin.getInverseBindMatrices().getElement(joint, []));
      return (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
        const [positions, joints, weights] = ['POSITION', 'JOINTS_0', 'WEIGHTS_0'].map((name) =>
          primitive.getAttribute(name),
        );
        return Array.from({ length: positions.getCount() }, (_, vertex) => {
          const point = positions.getElement(vertex, []);
          if (!skin) return [{ node, weight: 1, point }];
          const shares = weights.getElement(vertex, []);
          return joints
            .getElement(vertex, [])
            .map((joint, slot) => ({
              node: bones[joint],
              weight: shares[slot],
              point: vec3.transformMat4([], point, binds[joint]),
            }))
            .filter(({ weight }) => weight > 0)
            .sort((first, second) => second.weight - first.weight);
        });
      });
    });
}

export function place(vertex, worldOf) {
  const placed = [0, 0, 0];
  for (const { node, weight, point } of vertex)
    vec3.scaleAndAdd(placed, placed, vec3.transformMat4([], point, worldOf(node)), weight);
  return placed;
}

function isBelow(node, ancestor) {
  return !!node && (node === ancestor || isBelow(node.getParentNode(), ancestor));
}

/** Of all the vertices of each foot's leg, those that are among the lowest in some pose. */
function solesOf(gltf, feet, poses) {
  const rest = poseAt();
  const vertices = verticesOf(gltf);
  return feet.map((foot) => {
    let top = foot;
    while (!feet.some((other) => other !== foot && isBelow(other, top.getParentNode())))
      top = top.getParentNode();
    const leg = vertices.filter((vertex) => vertex.some(({ node }) => isBelow(node, top)));
    const distinct = [...new Map(leg.map((vertex) => [place(vertex, rest).join(), vertex])).values()];
    const lowestIn = (pose) =>
      distinct
        .map((vertex) => ({ vertex, height: place(vertex, pose)[1] }))
        .sort((first, second) => first.height - second.height)
        .slice(0, LOWEST_KEPT)
        .map(({ vertex }) => vertex);
    const searched = poses.filter((_, sample) => sample % SEARCH_INTERVAL === 0);
    return { vertices: [...new Set(searched.flatMap(lowestIn))], at: place(lowestIn(rest)[0], rest) };
  });
}

/** Names legs by where they stand on a walker that faces +z, and so has its left towards +x. */
function nameLegs(soles) {
  const middle = soles.reduce((sum, { at }) => sum + at[0], 0) / soles.length;
  const isLeft = ({ at }) => at[0] > middle;
  return soles.map((sole) => {
    const pair = soles.filter((other) => isLeft(other) === isLeft(sole) && other.at[2] > sole.at[2]).length;
    return (
      (isLeft(sole) ? 'L' : 'R') + (soles.length === 2 ? '' : soles.length === 4 ? 'FH'[pair] : pair + 1)
    );
  });
}

/** The stretches of a loop for which `flags` hold, as a first sample and a length. */
function runsOf(flags) {
  const starts = flags.flatMap((flag, sample) => (flag && !flags.at(sample - 1) ? [sample] : []));
  return starts.map((start) => ({ start, length: [...flags, ...flags].indexOf(false, start) - start }));
}

/** The widest drift over the belt, in one contact, of whichever vertex is bearing the weight. */
function driftOf(frames, { start, length }, beltStep) {
  const path = [[0, 0, 0]];
  for (let sample = start; sample < start + length - 1; sample++) {
    const [from, to] = [frames[sample % SAMPLES], frames[(sample + 1) % SAMPLES]];
    const heights = from.map((point, vertex) => point[1] + to[vertex][1]);
    const bearing = heights.indexOf(Math.min(...heights));
    const [x, , z] = path.at(-1);
    path.push([
      x + to[bearing][0] - from[bearing][0] + beltStep[0],
      0,
      z + to[bearing][2] - from[bearing][2] + beltStep[2],
    ]);
  }
  return Math.max(...path.map((one) => Math.max(...path.map((other) => vec3.distance(one, other)))));
}

/**
 * Measures the last animation, one cycle of a walker that faces +z, against the belt that its extras declare.
 * Times are phases; `slide` is in strides, and `offGround` is how far a stance is from the rest pose's ground.
 */
export async function measureGlb(bytes, isFoot) {
  const gltf = await openGlb(bytes);
  const animation = gltf.getRoot().listAnimations().at(-1);
  const { speed, heading, events } = animation.getExtras();
  const duration = Math.max(...animation.listSamplers().map((sampler) => sampler.getInput().getMax([])[0]));
  const stride = speed * duration;
  const angle = (heading * Math.PI) / 180;
  const beltStep = [-Math.sin(angle), 0, Math.cos(angle)].map((share) => (share * stride) / SAMPLES);

  const poses = Array.from({ length: SAMPLES }, (_, sample) =>
    poseAt(animation, (duration * sample) / SAMPLES),
  );
  // A bone and the mesh that it holds may share a name.
  const feet = gltf
    .getRoot()
    .listNodes()
    .filter((node) => isFoot(node.getName()));
  const soles = solesOf(
    gltf,
    feet.filter((node) => !feet.includes(node.getParentNode())),
    poses,
  );
  const ground = Math.min(...soles.map(({ at }) => at[1]));
  const names = nameLegs(soles);
  const legs = soles.map(({ vertices }, leg) => {
    const frames = poses.map((pose) => vertices.map((vertex) => place(vertex, pose)));
    const heights = frames.map((points) => Math.min(...points.map((point) => point[1])));
    // A low quantile, not the least: a skinned sole can dip for a moment as it bends.
    const floor = heights.toSorted((first, second) => first - second)[Math.round(0.15 * SAMPLES)];
    const band = Math.max(CONTACT_BAND * (Math.max(...heights) - floor), LEAST_BAND * stride);
    const down = heights.map((height) => height < floor + band);
    const contacts = runsOf(down);
    return {
      name: names[leg],
      down,
      touchDowns: contacts.map(({ start }) => start / SAMPLES),
      duty: down.filter(Boolean).length / SAMPLES,
      slide: Math.max(...contacts.map((contact) => driftOf(frames, contact, beltStep))) / stride,
      offGround: Math.abs(floor - ground) / stride,
    };
  });
  const airborne = poses.map((_, sample) => legs.every(({ down }) => !down[sample]));
  return {
    legs,
    slide: Math.max(...legs.map(({ slide }) => slide)),
    flights: runsOf(airborne).map(({ start, length }) => [start / SAMPLES, (start + length) / SAMPLES]),
    events: events.map(({ time, leg }) => ({ leg, phase: time / duration })),
  };
}
