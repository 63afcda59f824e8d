import { mat4 } from 'gl-matrix';
import type { Character } from '../../character/character.js';
import type { Contact } from '../../clip/contacts.js';
import {
  addChannel,
  isAtRest,
  newSampledClip,
  writeFrame,
  type PoseChannel,
  type SampledClip,
} from '../../clip/sampled-clip.js';
import type { BakeProgress, Take } from '../../formats/write/take.js';
import type { MotionSettings } from '../../options/table.js';
import { newQuat, originOf, wrapDegrees } from '../../math/core.js';
import type { RigidTransform } from '../../math/rigid-transform.js';
import type { Rig } from '../../rig/rig.js';
import { STEP } from '../../reactive/state.js';
import type { Walker } from '../open.js';
import { setUp } from './setup.js';

export type Recording = Pick<Take, 'speed' | 'heading' | 'turn'> & { sampled: SampledClip };

/** Runs a reactive walker for `seconds`, with a frame at every step. The root path is in the terrain's space. */
export async function recordRun(
  walker: Walker,
  character: Character,
  settings: MotionSettings,
  seconds: number,
  onProgress?: BakeProgress,
): Promise<Recording> {
  const { simulation } = await setUp(walker, character, settings);
  const { pose, placement, feet } = simulation;
  const steps = Math.max(1, Math.round(seconds / STEP));
  const sampled = newSampledClip(character.rig, [], steps, steps * STEP);
  const rootPath: RigidTransform[] = [];
  const contacts = feet.map((): Contact[] => []);
  const open: (Contact | undefined)[] = [];
  // Most channels never leave the rest pose, so each is added when it first does.
  const still = new Set(channelsOf(character.rig));
  for (let frame = 0; frame <= steps; frame++) {
    if (frame > 0) simulation.step();
    for (const channel of still) {
      if (isAtRest(character.rig, pose, channel)) continue;
      addChannel(sampled, channel);
      still.delete(channel);
    }
    writeFrame(sampled, frame, pose);
    rootPath.push({ rotation: mat4.getRotation(newQuat(), placement), translation: originOf(placement) });
    feet.forEach(({ isPlanted }, leg) => {
      const contact = open[leg];
      if (contact) contact[1] = frame / steps;
      if (!isPlanted) open[leg] = undefined;
      else if (!contact) contacts[leg].push((open[leg] = [frame / steps, frame / steps]));
    });
    onProgress?.('Recording', frame / steps);
  }
  return {
    sampled: { ...sampled, rootPath, contacts },
    speed: settings.speed ?? simulation.usualSpeed,
    heading: wrapDegrees((settings.heading ?? 0) - (settings.aim ?? 0)),
    turn: settings.turn ?? 0,
  };
}

function channelsOf({ order, joints }: Rig): PoseChannel[] {
  const kinds = ['translation', 'rotation', 'scale'] as const;
  return [
    ...order.flatMap((target) => kinds.map((kind) => ({ kind, target }))),
    ...joints.map((_, target): PoseChannel => ({ kind: 'joint', target })),
  ];
}
