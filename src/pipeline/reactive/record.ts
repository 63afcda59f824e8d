import { mat4, quat, vec3 } from 'gl-matrix';
import type { Character } from '../../character/character.js';
import type { BakeProgress, Take } from '../../formats/write/take.js';
import type { MotionSettings } from '../../options/table.js';
import type { SampledTrack } from '../../rig/clip.js';
import { newQuat, newVec3, wrapDegrees } from '../../math/core.js';
import { Pose } from '../../rig/pose.js';
import type { Rig } from '../../rig/rig.js';
import type { Simulation } from '../../reactive/simulation.js';
import { STEP } from '../../reactive/state.js';
import type { Walker } from '../open.js';
import { setUp } from './setup.js';

export type Recording = Pick<Take, 'speed' | 'heading' | 'turn' | 'touchDowns'> & {
  tracks: SampledTrack[];
  duration: number;
};

interface Channel {
  kind: 'translation' | 'rotation' | 'scale' | 'joint';
  target: number;
  rest: ArrayLike<number>;
  /** Made at the first key that differs from rest, since most channels never do. */
  values?: Float32Array;
}

/** Runs a reactive walker for `seconds`, with a key at every step. The root nodes carry it through the terrain's space. */
export async function recordRun(
  walker: Walker,
  character: Character,
  settings: MotionSettings,
  seconds: number,
  onProgress?: BakeProgress,
): Promise<Recording> {
  const { simulation } = await setUp(walker, character, settings);
  const steps = Math.max(1, Math.round(seconds / STEP));
  const channels = channelsOf(walker.rig);
  const placed = new Pose(walker.rig);
  const touchDowns: Take['touchDowns'] = [];
  let wasPlanted = simulation.feet.map(({ isPlanted }) => isPlanted);
  for (let step = 0; step <= steps; step++) {
    if (step > 0) simulation.step();
    place(simulation, placed);
    for (const channel of channels) addKey(channel, placed, step, steps + 1);
    const planted = simulation.feet.map(({ isPlanted }) => isPlanted);
    character.legs.forEach(({ name }, leg) => {
      if (planted[leg] && !wasPlanted[leg]) touchDowns.push({ leg: name, phase: step / steps });
    });
    wasPlanted = planted;
    onProgress?.('Recording', step / steps);
  }

  const times = Float64Array.from({ length: steps + 1 }, (_, step) => step * STEP);
  return {
    tracks: channels.flatMap(({ kind, target, values }) =>
      values ? [{ kind, target, values, times, interpolation: 'linear' }] : [],
    ),
    duration: steps * STEP,
    touchDowns,
    speed: settings.speed ?? simulation.usualSpeed,
    heading: wrapDegrees((settings.heading ?? 0) - (settings.aim ?? 0)),
    turn: settings.turn ?? 0,
  };
}

function channelsOf({ order, nodes, joints }: Rig): Channel[] {
  const kinds = ['translation', 'rotation', 'scale'] as const;
  return [
    ...order.flatMap((target) => kinds.map((kind) => ({ kind, target, rest: nodes[target][kind] }))),
    ...joints.map(({ rest }, target): Channel => ({ kind: 'joint', target, rest: [rest] })),
  ];
}

/** Copies the simulation's pose, with its placement folded into the root nodes. */
function place({ pose, placement }: Simulation, placed: Pose): void {
  const turn = mat4.getRotation(newQuat(), placement);
  placed.jointValues.set(pose.jointValues);
  for (const node of placed.skeleton.order) {
    const isRoot = placed.skeleton.nodes[node].parent < 0;
    const translation = pose.translations[node];
    vec3.copy(
      placed.translations[node],
      isRoot ? vec3.transformMat4(newVec3(), translation, placement) : translation,
    );
    quat.copy(
      placed.rotations[node],
      isRoot ? quat.multiply(newQuat(), turn, pose.rotations[node]) : pose.rotations[node],
    );
    vec3.copy(placed.scales[node], pose.scales[node]);
  }
}

function addKey(channel: Channel, pose: Pose, key: number, keyCount: number): void {
  const { kind, target, rest } = channel;
  const value = kind === 'joint' ? [pose.jointValues[target]] : pose[`${kind}s`][target];
  if (!channel.values && value.every((lane, index) => lane === rest[index])) return;
  channel.values ??= Float32Array.from(
    { length: keyCount * rest.length },
    (_, index) => rest[index % rest.length],
  );
  channel.values.set(value, key * rest.length);
}
