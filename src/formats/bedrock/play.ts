// Plays an `.animation.json` that is given apart from a model.
import type { Clip } from '../../rig/clip.js';
import { WalkerError } from '../../rig/errors.js';
import type { Fields } from '../bbmodel/fields.js';
import type { Group } from '../bbmodel/outliner.js';
import { quote } from '../problems.js';
import { boneFinder, readAnimation } from './animations.js';
import { clipsOf } from './clips.js';
import { definitionsIn } from './companions.js';
import { Game } from './game.js';
import { restPoseOf, type EntityPose } from './pose.js';
import { stage, type EntityScene } from './staging.js';

/** The clips of `file` on a Blockbench project's groups, or on a geometry's with its own scene and pose. */
export function playOn(
  groups: readonly Group[],
  file: Fields,
  scene: EntityScene = { groups, walking: new Game(true), standing: new Game(false) },
  pose: EntityPose = restPoseOf([], groups, scene.standing),
): { clips: Clip[]; warnings: string[] } {
  const nodeOf = boneFinder(groups);
  const animations = Array.from(definitionsIn(file, 'animations').values(), ({ name, fields }) =>
    readAnimation(name, fields, nodeOf),
  );
  if (animations.every(({ channels }) => channels.length === 0)) {
    const [stray] = animations.flatMap(({ strays }) => strays);
    throw new WalkerError(
      'unmatched-clips',
      stray === undefined
        ? 'it moves no bones'
        : `it moves none of the model's bones, but others such as ${quote(stray)}`,
    );
  }
  const warnings: string[] = [];
  const clips = clipsOf(stage(animations, scene, warnings).clips, pose, scene, warnings);
  return { clips: clips.map((clip) => ({ ...clip, isBorrowed: true })), warnings };
}
