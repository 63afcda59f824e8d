import { vec3 } from 'gl-matrix';
import type { Character } from '../../character/character.js';
import type { MotionSettings } from '../../options/table.js';
import type { StageCourse } from '../../stage/course/moment.js';
import type { Walker } from '../open.js';
import type { Solution } from '../solve.js';
import { LiveRun } from './run.js';
import { setUp } from './setup.js';

/** A reactive walker under way. Its solution holds a still pose; what moves comes from `run`. */
export interface Live {
  run: LiveRun;
  solution: Solution;
}

export async function goLive(
  walker: Walker,
  anatomy: Character,
  settings: MotionSettings,
  still: Solution,
): Promise<Live> {
  const { simulation, terrain } = await setUp(walker, anatomy, settings);
  const { hull, legLength, bones, legNodes, soles, clip } = still.motion;
  const [low, high] = [vec3.min, vec3.max].map((pick) =>
    hull.reduce((kept, point) => pick([0, 0, 0], kept, point) as typeof point),
  );
  const middle = vec3.lerp([0, 0, 0], low, high, 0.5);
  const course: StageCourse = {
    terrain,
    legLength,
    bones,
    legNodes,
    radius: Math.max(...hull.map((point) => vec3.distance(point, middle))),
    soleRadii: soles.map((sole) => Math.max(0, ...Array.from(sole, Math.abs))),
  };
  return {
    run: new LiveRun(simulation, clip.duration),
    solution: { ...still, course, usualSpeed: simulation.usualSpeed },
  };
}
