import type { Anatomy } from '../../anatomy/anatomy.js';
import type { MotionSettings } from '../../options/table.js';
import { buildTerrain, terrainFromRig } from '../../reactive/terrain-for.js';
import { Simulation } from '../../reactive/simulation.js';
import type { SteppingSettings } from '../../reactive/state.js';
import { TERRAIN_NAMES, type Terrain } from '../../terrain/terrain.js';
import { openOther, type Walker } from '../open.js';
import { standingRig } from '../standing.js';

export interface Setup {
  simulation: Simulation;
  terrain: Terrain;
}

/** A simulation at time 0, on the terrain that the settings name. */
export async function setUp(walker: Walker, anatomy: Anatomy, settings: MotionSettings): Promise<Setup> {
  const rig = standingRig(anatomy, walker.rig);
  const reference = settings.terrain ?? 'flat';
  const name = TERRAIN_NAMES.find((known) => known === reference);
  const terrain = name
    ? buildTerrain(name, rig, anatomy)
    : terrainFromRig((await openOther(walker, reference)).rig, rig, anatomy);
  return { terrain, simulation: new Simulation(rig, anatomy, terrain, steppingSettingsOf(settings)) };
}

export function steppingSettingsOf(settings: MotionSettings): SteppingSettings {
  const { speed, clearance, exaggerate, knee, legs, stepThreshold, heading, aim, turn } = settings;
  return { speed, clearance, exaggerate, knee, legs, stepThreshold, heading, aim, turn };
}
