// Blends the poses of the motions in a cross-fade.
import { quat, vec3 } from 'gl-matrix';
import { beltAgainst, carryOnBelt } from '../math/belt.js';
import { toRadians, type Vec3 } from '../math/core.js';
import { compose, newTransform, pin } from '../math/rigid-transform.js';
import { UP } from '../math/vector.js';
import type { Clip } from '../rig/clip.js';
import { memoize } from '../rig/memo.js';
import { Pose, type Skeleton } from '../rig/pose.js';
import { nodeOf } from '../rig/rig.js';
import type { Layer, StageMotion } from '../scene/frame.js';
import type { BlendedGait } from './blended-gait.js';
import { soleAt, type SoleState } from './sole-trace.js';

export class PoseBlender {
  /** Held in place over the newest motion's belt. */
  readonly pose: Pose;
  private readonly spare: Pose;
  private readonly roots: number[];
  /** Per leg, the clip with that leg's tracks alone. */
  private readonly legClips = memoize(({ clip, legNodes }: StageMotion): Clip[] =>
    legNodes.map((nodes) => ({
      ...clip,
      tracks: clip.tracks.filter((track) => nodes.includes(nodeOf(this.pose.skeleton, track))),
    })),
  );

  constructor(skeleton: Skeleton) {
    this.pose = new Pose(skeleton);
    this.spare = new Pose(skeleton);
    this.roots = skeleton.order.filter((node) => skeleton.nodes[node].parent < 0);
  }

  /** Gives the blend of each sole's state too, since blended rotations alone would not keep its height. */
  blend(layers: readonly Layer<StageMotion>[], gait: BlendedGait): SoleState[] {
    const { belt, legs } = layers[layers.length - 1].motion.measurement;
    const soles = legs.map(() => ({ height: 0, clearance: 0 }));
    let weightSoFar = 0;
    for (const layer of layers) {
      const { motion, phase, weight } = layer;
      if (weight === 0) continue;
      const own = (weightSoFar === 0 ? this.pose : this.spare).sample(motion.clip, phase);
      this.legClips(motion).forEach((clip, leg) => {
        const legPhase = gait.phaseFor(layer, leg);
        own.apply(clip, legPhase);
        const { height, clearance } = soleAt(motion, leg, legPhase);
        soles[leg].height += weight * height;
        soles[leg].clearance += weight * clearance;
      });
      this.holdInPlace(own, layer, belt.centre);
      weightSoFar += weight;
      if (own !== this.pose) this.pose.blendTowards(own, weight / weightSoFar);
    }
    this.pose.updateWorld();
    return soles;
  }

  /** Lowers the whole walker by `drop` rig units. */
  lower(drop: number): void {
    for (const root of this.roots) this.pose.translations[root][1] -= drop;
    this.pose.updateWorld();
  }

  /** Undoes the layer's root motion, and puts the middle of its belt at `centre`. */
  private holdInPlace(
    pose: Pose,
    { motion: { measurement }, phase }: Layer<StageMotion>,
    centre: Vec3,
  ): void {
    const own = measurement.belt.centre;
    const root = beltAgainst(measurement, own);
    const held = newTransform();
    quat.setAxisAngle(held.rotation, UP, toRadians(root.turn) * phase);
    const carried = carryOnBelt([0, 0, 0], root, own, phase);
    pin(held, own, vec3.add(carried, vec3.subtract(carried, carried, own), centre));
    for (const node of this.roots) {
      const local = { translation: pose.translations[node], rotation: pose.rotations[node] };
      compose(local, held, local);
    }
  }
}
