// The rest pose: the geometry, with the layers that the game always plays on it.
import type { Quat, Vec3 } from '../../math/core.js';
import type { RigNode } from '../../rig/rig.js';
import { nodesOf, type Group } from '../bbmodel/outliner.js';
import { sampleCurve, withGlobalRotations } from '../bbmodel/tracks.js';
import type { SampledTrack } from '../../rig/clip.js';
import { checkLimit } from '../limits.js';
import type { Game } from './game.js';
import { curvesOf, type AnimationLayer } from './layers.js';

export interface EntityPose {
  layers: AnimationLayer[];
  nodes: RigNode[];
  /** The same, before any rotation is freed from its parents'. */
  bound: RigNode[];
}

export function restPoseOf(layers: AnimationLayer[], groups: readonly Group[], standing: Game): EntityPose {
  const curves = curvesOf(layers, 0, new Map(), groups, standing);
  const bound = posed(
    nodesOf(groups),
    curves.map((curve) => sampleCurve(curve, [1], Number)),
  );
  const globalNodes = [...new Set(layers.flatMap(({ animation }) => animation.globalNodes))];
  const freed = withGlobalRotations(bound, [], globalNodes, 0, (keys) => checkLimit('sampled keys', keys));
  return { layers, bound, nodes: posed(bound, freed) };
}

function posed(nodes: RigNode[], tracks: SampledTrack[]): RigNode[] {
  const changed = nodes.map((node) => ({ ...node }));
  for (const { target, kind, values } of tracks) {
    if (kind === 'rotation') changed[target].rotation = [...values] as Quat;
    else if (kind === 'translation' || kind === 'scale') changed[target][kind] = [...values] as Vec3;
  }
  return changed;
}
