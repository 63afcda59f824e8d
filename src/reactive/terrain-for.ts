// Terrains for one walker. They are sized from its steps, which terrain/ knows nothing of.
import type { Anatomy } from '../anatomy/anatomy.js';
import type { Rig } from '../rig/rig.js';
import { builtInTerrain } from '../terrain/built-in.js';
import { terrainFromScene } from '../terrain/from-scene.js';
import type { Terrain, TerrainName } from '../terrain/terrain.js';
import { proportionsOf } from './proportions.js';

/** Throws `no-legs`. */
export function buildTerrain(name: TerrainName, rig: Rig, anatomy: Anatomy): Terrain {
  return builtInTerrain(name, proportionsOf(rig, anatomy));
}

/** Throws `no-legs` or `invalid-file`. */
export function terrainFromRig(scene: Rig, rig: Rig, anatomy: Anatomy): Terrain {
  return terrainFromScene(scene, proportionsOf(rig, anatomy));
}
