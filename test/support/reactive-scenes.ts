import { findAnatomy } from '../../src/anatomy/find-anatomy.js';
import { characterFrom } from '../../src/character/character.js';
import { GLTF_CONVENTIONS } from '../../src/formats/gltf/read.js';
import { newMat4 } from '../../src/math/core.js';
import { Simulation } from '../../src/reactive/simulation.js';
import { STEP } from '../../src/reactive/state.js';
import { proportionsOf } from '../../src/reactive/proportions.js';
import { builtInTerrain } from '../../src/terrain/built-in.js';
import { terrainFromScene } from '../../src/terrain/from-scene.js';
import { loadWalker } from '../../src/walkers/index.js';
import { probeRun } from './reactive-probe.js';

const builtIns = new Map();

export function walkerOf(rig) {
  return { rig, anatomy: findAnatomy(rig) };
}

export async function builtIn(name) {
  if (!builtIns.has(name)) builtIns.set(name, walkerOf((await loadWalker(name)).rig));
  return builtIns.get(name);
}

/** A simulation on a terrain, or on the course of that name, with ways to run it plainly and under the probe. */
export function start({ rig, anatomy }, ground, settings = {}) {
  const terrain = typeof ground === 'string' ? buildTerrain(ground, characterFrom(rig, anatomy)) : ground;
  const simulation = new Simulation(characterFrom(rig, anatomy), terrain, settings);
  return {
    simulation,
    terrain,
    probe: (seconds, options) => probeRun(rig, anatomy, terrain, simulation, seconds, options),
    /** Returns every lift-off, with how far the foot was from home. */
    run(seconds, each = () => {}) {
      const lifts = [];
      for (let step = 0; step < Math.round(seconds / STEP); step++) {
        const before = simulation.feet.map(({ isPlanted, position }) => isPlanted && [...position]);
        simulation.step();
        simulation.feet.forEach(({ isPlanted, home }, leg) => {
          if (isPlanted || !before[leg]) return;
          const stray = Math.hypot(home[0] - before[leg][0], home[2] - before[leg][2]);
          lifts.push({ leg, time: simulation.time, stray });
        });
        each(simulation);
      }
      return lifts;
    },
  };
}

/** A closed box between two corners, wound outwards. */
export function boxMesh(least, greatest) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
    [0, 1, 2].map((axis) => ((bits >> axis) & 1 ? greatest : least)[axis]),
  );
  const faces = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
  ];
  return {
    positions: Float32Array.from(corners),
    indices: Uint32Array.from(faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])),
  };
}

/** A level square with one side, which faces up. */
export function planeMesh(half, y = 0) {
  return {
    positions: Float32Array.of(-half, y, -half, -half, y, half, half, y, half, half, y, -half),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
}

/** A rig of one node that holds these meshes, as a terrain file would be read. */
export function sceneOf(meshes, { translation = [0, 0, 0], scale = [1, 1, 1] } = {}) {
  return {
    format: 'glb',
    conventions: GLTF_CONVENTIONS,
    nodes: [{ name: 'ground', parent: -1, translation, rotation: [0, 0, 0, 1], scale }],
    order: [0],
    joints: [],
    bindings: [{ node: 0, inverseBind: newMat4() }],
    meshes: meshes.map((mesh) => ({ ...mesh, node: 0, binding: 0 })),
    clips: [],
  };
}

export const buildTerrain = (name, character) => builtInTerrain(name, proportionsOf(character));
export const terrainFromRig = (scene, character) => terrainFromScene(scene, proportionsOf(character));
