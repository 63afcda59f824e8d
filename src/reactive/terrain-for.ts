// Terrains for one walker. They are sized from its steps, which terrain/ knows nothing of.
import type { Character } from '../character/character.js';
import type { Rig } from '../rig/rig.js';
import { builtInTerrain } from '../terrain/built-in.js';
import { terrainFromScene } from '../terrain/from-scene.js';
import type { Terrain, TerrainName } from '../terrain/terrain.js';
import { proportionsOf } from './proportions.js';

/** Throws `no-legs`. */
export function buildTerrain(name: TerrainName, character: Character): Terrain {
  return builtInTerrain(name, proportionsOf(character));
}

/** Throws `no-legs` or `invalid-file`. */
export function terrainFromRig(scene: Rig, character: Character): Terrain {
  return terrainFromScene(scene, proportionsOf(character));
}
