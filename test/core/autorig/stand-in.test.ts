import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { quat, vec3 } from 'gl-matrix';
import { AXIS_VECTORS } from '../../../src/anatomy/anatomy.js';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { readRig } from '../../../src/formats/read.js';
import { buildStandIn } from '../../../src/autorig/stand-in/stand-in.js';
import { corpusFiles, corpusSource, needsCorpus } from '../../support/corpus.js';
import { enclosedVolume, verticesByMesh, rangeOf, trianglesOf } from '../../support/triangles.js';

function skeleton(rows) {
  const nodes = rows.map(([parent, translation], index) => ({
    name: `${index}`,
    parent,
    translation,
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
  }));
  return { nodes, order: nodes.map((_, index) => index), joints: [] };
}

/** An armature on the floor (0), hips (1), two legs (2-4, 5-7), a head (8) and a knee pole (9). */
function biped() {
  const leg = (x, hip) => [
    [1, [x, 0, 0]],
    [hip, [0, -4, 2]],
    [hip + 1, [0, -5, -2]],
  ];
  const rig = skeleton([
    [-1, [0, 0, 0]],
    [0, [0, 10, 0]],
    ...leg(2, 2),
    ...leg(-2, 5),
    [1, [0, 6, 0]],
    [0, [2, 6, 9]],
  ]);
  const legs = [
    { chain: [2, 3], ankle: 4, tread: [2, 0, 1] },
    { chain: [5, 6], ankle: 7, tread: [-2, 0, 1] },
  ];
  return { rig, stance: { legs, forward: [0, 0, 1], ground: 0, legLength: 10 } };
}

function draw({ rig, stance }) {
  const standIn = buildStandIn(rig, stance);
  const vertices = verticesByMesh({ ...rig, ...standIn });
  const on = (node) => vertices[standIn.meshes.findIndex((mesh) => mesh.node === node)];
  return { ...standIn, vertices, on };
}

function assertNear(actual, expected, tolerance = 1e-5) {
  assert.ok(vec3.distance(actual, expected) < tolerance, `${actual} is not ${expected}`);
}

function middleOfSole(vertices, ground, tolerance) {
  const sole = vertices.filter((vertex) => vertex[1] < ground + tolerance);
  return [0, 1, 2].map((axis) => rangeOf(sole, axis).reduce((low, high) => (low + high) / 2));
}

describe('the stand-in', () => {
  it('draws nothing for no nodes, and something for one', () => {
    const stance = { legs: [], forward: [0, 0, 1], ground: 0, legLength: 1 };
    assert.deepEqual(buildStandIn(skeleton([]), stance), { bindings: [], meshes: [] });
    assert.equal(buildStandIn(skeleton([[-1, [0, 0, 0]]]), stance).meshes.length, 1);
  });

  it('draws the body, but not the armature or a knee pole', () => {
    assert.deepEqual(
      draw(biped())
        .meshes.map(({ node }) => node)
        .sort(),
      [1, 2, 3, 4, 5, 6, 7, 8],
    );
  });

  it('leaves out a node that is scaled to nothing', () => {
    const walker = biped();
    walker.rig.nodes[8].scale = [0, 0, 0];
    assert.equal(draw(walker).on(8), undefined);
  });

  it('stands each foot flat on its tread', () => {
    const { on } = draw(biped());
    assertNear(middleOfSole(on(4), 0, 1e-6), [2, 0, 1]);
    assertNear(middleOfSole(on(7), 0, 1e-6), [-2, 0, 1]);
  });

  it('ends a leg with no ankle in a tip on its tread', () => {
    const walker = biped();
    walker.stance.legs[0].ankle = -1;
    assertNear(middleOfSole(draw(walker).on(3), 0, 1e-6), [2, 0, 1], 0.1);
  });

  it('tints left and right differently, and shows a lamp at the front of the head', () => {
    const { meshes, on } = draw(biped());
    const colorsOf = (node) => meshes.find((mesh) => mesh.node === node).paint.colors;
    assert.notDeepEqual(colorsOf(2), colorsOf(5));
    const lamp = on(8).filter((_, vertex) => colorsOf(8)[vertex * 4 + 2] === 255);
    assert.equal(rangeOf(lamp, 2)[0], rangeOf(on(8), 2)[1]);
  });

  it('is closed, and wound counter-clockwise about its normals', () => {
    for (const mesh of draw(biped()).meshes) {
      const moved = { ...mesh, positions: mesh.positions.map((value) => value + 1) };
      assert.ok(enclosedVolume(mesh) > 0);
      assert.ok(Math.abs(enclosedVolume(moved) / enclosedVolume(mesh) - 1) < 1e-3);
      for (const { vertices, cross } of trianglesOf(mesh)) {
        assert.ok(vec3.dot(cross, mesh.paint.normals.subarray(vertices[0] * 3)) >= 0);
      }
    }
  });

  it('draws the same figure at any scale, place and heading', () => {
    const plain = draw(biped()).vertices.flat();
    const property = fc.property(
      fc.integer({ min: -4, max: 4 }),
      fc.nat(359),
      fc.nat(50),
      (power, degrees, height) => {
        const scale = 10 ** power;
        const rotation = quat.fromEuler([], 0, degrees, 0);
        const translation = [3 * scale, height * scale, -7 * scale];
        const move = (point) =>
          vec3.scaleAndAdd([], translation, vec3.transformQuat([], point, rotation), scale);
        const { rig, stance } = biped();
        Object.assign(rig.nodes[0], { translation, rotation, scale: [scale, scale, scale] });
        const moved = {
          legs: stance.legs.map((leg) => ({ ...leg, tread: move(leg.tread) })),
          forward: vec3.transformQuat([], stance.forward, rotation),
          ground: translation[1],
          legLength: 10 * scale,
        };
        const vertices = draw({ rig, stance: moved }).vertices.flat();
        assert.equal(vertices.length, plain.length);
        vertices.forEach((vertex, index) => assertNear(vertex, move(plain[index]), 1e-4 * scale));
      },
    );
    fc.assert(property, { seed: 3, numRuns: 20 });
  });

  it('gives finite geometry for any tree, pivots that coincide included', () => {
    const step = fc.integer({ min: -1, max: 1 });
    const rows = fc.array(fc.tuple(fc.nat(), fc.tuple(step, step, step)), { minLength: 1, maxLength: 12 });
    const property = fc.property(rows, fc.boolean(), (tree, hasLeg) => {
      const rig = skeleton(tree.map(([parent, at], index) => [(parent % (index + 1)) - 1, at]));
      const legs = hasLeg ? [{ chain: [tree.length - 1], ankle: -1, tread: [0, -1, 0] }] : [];
      const { vertices, meshes } = draw({
        rig,
        stance: { legs, forward: [1, 0, 0], ground: -1, legLength: 1 },
      });
      assert.ok(vertices.flat(2).every(Number.isFinite));
      assert.ok(meshes.every(({ paint }) => paint.normals.every(Number.isFinite)));
    });
    fc.assert(property, { seed: 4, numRuns: 150 });
  });

  it('draws only the first thousand nodes of a huge skeleton', () => {
    const rig = skeleton(Array.from({ length: 20_000 }, (_, index) => [index - 1, [0, 1, 0]]));
    assert.equal(
      buildStandIn(rig, { legs: [], forward: [0, 0, 1], ground: 0, legLength: 1 }).meshes.length,
      1000,
    );
  });
});

describe('the stand-in on real rigs', needsCorpus, () => {
  for (const { path } of corpusFiles(['rig-json'])) {
    it(`draws every part of ${path}, with only the feet on the ground`, async () => {
      const { rig } = await readRig(corpusSource(path));
      const anatomy = findAnatomy(rig);
      const { meshes, on } = draw({ rig, stance: { ...anatomy, forward: AXIS_VECTORS[anatomy.forward] } });
      assert.equal(meshes.length, rig.nodes.length);
      const grounded = rig.order.filter((node) => rangeOf(on(node), 1)[0] < anatomy.ground + 1e-4);
      assert.deepEqual(grounded.sort(), anatomy.legs.map(({ foot }) => foot).sort());
    });
  }
});
