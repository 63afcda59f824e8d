import type { Character } from '../../character/character.js';
import type { MotionSettings } from '../../options/table.js';
import { proportionsOf, type Proportions } from '../../reactive/proportions.js';
import { Simulation } from '../../reactive/simulation.js';
import type { SteppingSettings } from '../../reactive/state.js';
import { builtInTerrain } from '../../terrain/built-in.js';
import { terrainFromScene } from '../../terrain/from-scene.js';
import { TERRAIN_NAMES, type Terrain } from '../../terrain/terrain.js';
import { openOther, type Walker } from '../open.js';

export interface Setup {
  simulation: Simulation;
  terrain: Terrain;
  proportions: Proportions;
}

/** A simulation at time 0, on the terrain that the settings name. */
export async function setUp(walker: Walker, character: Character, settings: MotionSettings): Promise<Setup> {
  const reference = settings.terrain ?? 'flat';
  const name = TERRAIN_NAMES.find((known) => known === reference);
  const proportions = proportionsOf(character);
  const terrain = name
    ? builtInTerrain(name, proportions)
    : terrainFromScene((await openOther(walker, reference)).rig, proportions);
  return {
    terrain,
    proportions,
    simulation: new Simulation(character, terrain, steppingSettingsOf(settings)),
  };
}

export function steppingSettingsOf(settings: MotionSettings): SteppingSettings {
  const { speed, clearance, exaggerate, knee, legs, stepThreshold, heading, aim, turn } = settings;
  return { speed, clearance, exaggerate, knee, legs, stepThreshold, heading, aim, turn };
}
