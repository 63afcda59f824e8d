/** Starts a reactive walker. It is a lazy chunk, with the simulation and the terrains. */
import { vec3 } from 'gl-matrix';
import { evenFrameRate } from '../clip/frame-rate.js';
import { boxOf, middleOf, sizeOf } from '../math/bounds.js';
import { beltAgainst } from '../math/belt.js';
import { between } from '../math/vector.js';
import { REST, RUN_HISTORY } from '../pipeline/motion.js';
import type { Walker } from '../pipeline/open.js';
import { setUp } from '../pipeline/reactive/setup.js';
import type { StageCourse } from '../scene/course.js';
import { hullOf } from './hull.js';
import { LiveRun } from './live-run.js';
import type { RunSolution } from './solution.js';
import type { Examined } from './solve.js';
import { bonesOf, solesOf } from './staging.js';

export async function startRun(
  walker: Walker,
  { base, character, settings, measurement }: Examined,
): Promise<{ run: LiveRun; solution: Omit<RunSolution, 'solveMs'> }> {
  const { simulation, terrain, proportions } = await setUp(walker, character, settings);
  const { model } = base;
  const hull = hullOf(model, REST, beltAgainst(measurement, measurement.belt.centre));
  const box = boxOf(hull);
  const middle = middleOf(box);
  const { bearing, feet } = simulation;
  const soles = solesOf(model, character, measurement);
  const course: StageCourse = {
    terrain,
    legLength: character.legLength,
    ...bonesOf(character, model),
    radius: Math.max(...hull.map((point) => vec3.distance(point, middle))),
    headroom: sizeOf(box)[1] - vec3.dot(between(feet[0].position, bearing.centre), feet[0].normal),
    soleRadii: soles.map((sole) => Math.max(0, ...Array.from(sole, Math.abs))),
  };
  return {
    run: new LiveRun(simulation, RUN_HISTORY, proportions.clearance),
    solution: {
      ...base,
      kind: 'run',
      course,
      name: 'reactive',
      duration: RUN_HISTORY,
      fps: evenFrameRate(RUN_HISTORY),
      gait: 'reactive',
      usualSpeed: simulation.usualSpeed,
    },
  };
}
