import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { vec3 } from 'gl-matrix';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { originOf } from '../../../src/math/core.js';
import { Pose } from '../../../src/rig/pose.js';
import { loadWalker, WALKER_NAMES } from '../../../src/walkers/index.js';
import { verticesByMesh, rangeOf, trianglesOf } from '../../support/triangles.js';

const LEG_COUNTS = { strider: 2, hound: 4, fortress: 6, spider: 8, centipede: 40 };

/** Pairs of parts with coplanar faces that overlap where no other face of either part hides them. */
function flickeringParts(rig) {
  const planes = new Map();
  const meshes = verticesByMesh(rig).map((vertices, part) =>
    trianglesOf({ positions: Float64Array.from(vertices.flat()), indices: rig.meshes[part].indices }),
  );
  meshes.forEach((triangles, part) => {
    for (const { corners, cross } of triangles) {
      const normal = vec3.normalize([], cross);
      const key = [...normal, vec3.dot(normal, corners[0])].map((value) => Math.round(value * 997)).join();
      if (!planes.has(key)) planes.set(key, []);
      planes.get(key).push({ part, corners, normal });
    }
  });
  const pairs = new Set();
  for (const faces of planes.values()) {
    if (faces.every(({ part }) => part === faces[0].part)) continue;
    for (const { part, corners, normal } of faces) {
      const point = [0, 1, 2].map(
        (axis) => 0.31 * corners[0][axis] + 0.33 * corners[1][axis] + 0.36 * corners[2][axis],
      );
      const rival = faces.find((face) => face.part !== part && covers(face.corners, normal, point));
      if (!rival) continue;
      const outside = vec3.scaleAndAdd([], point, normal, 0.01);
      if (meshes.some((triangles) => isInside(triangles, outside, normal))) continue;
      pairs.add(
        [part, rival.part]
          .map((node) => rig.nodes[node].name)
          .sort()
          .join(' and '),
      );
    }
  }
  return [...pairs];
}

/** Whether the line through `point` along `direction` passes through the triangle from behind. */
function covers(corners, direction, point) {
  return corners.every((corner, index) => {
    const edge = vec3.subtract([], corners[(index + 1) % 3], corner);
    return vec3.dot(vec3.cross([], edge, vec3.subtract([], point, corner)), direction) > 0;
  });
}

/** A ray from inside a closed mesh leaves it once more than it enters. */
function isInside(triangles, point, direction) {
  let exits = 0;
  for (const { corners, cross } of triangles) {
    const facing = Math.sign(vec3.dot(cross, direction));
    const isAhead = facing * vec3.dot(cross, vec3.subtract([], corners[0], point)) > 0;
    if (isAhead && covers(corners, vec3.scale([], direction, facing), point)) exits += facing;
  }
  return exits > 0;
}

describe('loading a walker', () => {
  it('lists the five, and refuses another name with that list', async () => {
    assert.deepEqual(WALKER_NAMES, Object.keys(LEG_COUNTS));
    await assert.rejects(loadWalker('toString'), {
      code: 'not-found',
      message: /"toString".*strider, hound/,
    });
  });

  it('shares no buffer between parts or between loads, so each can be transferred', async () => {
    const meshes = [...(await loadWalker('spider')).rig.meshes, ...(await loadWalker('spider')).rig.meshes];
    const arrays = meshes.flatMap(({ positions, indices, paint }) => [
      positions,
      indices,
      ...Object.values(paint),
    ]);
    assert.equal(new Set(arrays.map(({ buffer }) => buffer)).size, arrays.length);
  });

  it('gives the strider a torso to aim, and a walk for every 45°', async () => {
    const { rig, walks } = await loadWalker('strider');
    const { drive, axis } = rig.joints.find(({ name }) => name === 'torso_yaw');
    assert.deepEqual([drive, axis], ['caller', [0, 1, 0]]);
    assert.deepEqual(
      walks.map(({ heading }) => heading),
      [0, 45, 90, 135, 180, -135, -90, -45],
    );
  });
});

for (const [name, legCount] of Object.entries(LEG_COUNTS)) {
  const { rig, walks } = await loadWalker(name);
  const { legs, forward, body } = findAnatomy(rig);
  const vertices = verticesByMesh(rig);

  describe(`the ${name}`, () => {
    it(`is found to face +z on ${legCount} legs, named for their own sides`, () => {
      assert.deepEqual([legs.length, forward, body, walks[0].name], [legCount, '+z', 0, 'walk']);
      for (const { chain, ankle, side } of legs) {
        const names = [...chain, ankle].map((node) => rig.nodes[node].name).join();
        assert.match(names, new RegExp(`^thigh_(${side[0]}\\w*),shin_\\1,foot_\\1$`));
      }
    });

    it('stands level on y = 0 about x = 0, with all else well clear', () => {
      const soles = vertices.map((points) => points.filter(([, y]) => y < 1e-9));
      const feet = legs.map(({ ankle }) => ankle);
      vertices.forEach((points, node) => {
        const [lowest] = rangeOf(points, 1);
        assert.ok(
          feet.includes(node) ? lowest > -1e-9 && soles[node].length >= 4 : lowest > 3,
          rig.nodes[node].name,
        );
      });
      const [right, left] = rangeOf(soles.flat(), 0);
      assert.ok(Math.abs(right + left) < 1e-9);
    });

    it('rests with bent knees that cannot pass through straight', () => {
      const pose = new Pose(rig);
      for (const leg of legs) {
        const [hip, knee, ankle] = [...leg.chain, leg.ankle].map((node) => originOf(pose.world[node]));
        const share = vec3.distance(hip, ankle) / (vec3.distance(hip, knee) + vec3.distance(knee, ankle));
        assert.ok(share >= 0.745 && share <= 0.85, `${leg.name} stands at ${share} of its reach`);
        const { min, max } = rig.joints.find(({ node }) => node === leg.chain[1]);
        assert.ok(min * max > 0);
      }
      assert.ok(rig.joints.every(({ min, rest, max }) => min <= rest && rest <= max));
    });

    it('is light, with one mesh for each part', () => {
      const triangles = rig.meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
      assert.ok(triangles < 12_500, `${triangles} triangles`);
      assert.deepEqual(
        rig.meshes.map(({ binding }) => binding),
        rig.nodes.map((_, node) => node),
      );
    });

    it('has no faces that flicker through each other', () => {
      assert.deepEqual(flickeringParts(rig), []);
    });
  });
}
