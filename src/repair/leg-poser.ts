// Poses the legs of a clip again, frame by frame, with the feet and the hips moved from where the animator had them.
import { SoleFollower, type FootTrace } from '../analysis/sole-follower.js';
import { TOUCH_DEPTH } from '../analysis/trace.js';
import type { Character } from '../character/character.js';
import { changed, changeOf } from '../clip/edit-keys.js';
import { withTracks } from '../clip/keys.js';
import { createPoser, type Poser } from '../clip/resample.js';
import { newSampledClip, readFrame, tracksOf, writeFrame, type SampledClip } from '../clip/sampled-clip.js';
import { clamp, lerp, type Vec3 } from '../math/core.js';
import { ORIGIN } from '../math/vector.js';
import type { Clip } from '../rig/clip.js';
import { withAncestors } from '../rig/rig.js';
import { Hips } from './hips.js';
import { layersOf } from './layers.js';
import type { AnimatedLeg, LegMover } from './leg-mover.js';
import { blurred } from './smooth.js';

/** A smaller change to a key is rounding, and its track is left as it was. */
const UNCHANGED = 1e-6;

export interface Posed {
  keys: SampledClip;
  feet: FootTrace[];
  /** Per leg and frame, as `LegMover.reliefIn` gives them. */
  reliefs: Vec3[][];
}

export class LegPoser {
  /** Per leg and frame. */
  readonly frames: AnimatedLeg[][];
  /** Per frame: how far down the hips can go. */
  readonly hipRoom: Float64Array;
  private readonly hips: Hips;
  private readonly poseAt: Poser;
  private readonly order: number[];
  private readonly original: SampledClip;

  constructor(
    private readonly character: Character,
    private readonly clip: Clip,
    private readonly steps: number,
    private readonly movers: LegMover[],
  ) {
    const { rig, legs } = character;
    this.hips = new Hips(character);
    const nodes = withAncestors(rig, [
      ...this.hips.nodes,
      ...legs.flatMap(({ chain, ankleNodes, foot, sole }) => [
        ...chain,
        ...ankleNodes,
        foot,
        ...sole.bindings.map(({ node }) => node),
      ]),
    ]);
    this.order = rig.order.filter((node) => nodes.has(node));
    this.poseAt = createPoser(rig, clip, nodes);
    const channels = [this.hips, ...movers].flatMap((part) => part.channels);
    this.original = newSampledClip(rig, channels, steps, clip.duration);
    this.frames = legs.map(() => []);
    this.hipRoom = new Float64Array(steps);
    for (let frame = 0; frame < steps; frame++) {
      const pose = this.poseAt(frame / steps);
      writeFrame(this.original, frame, pose);
      this.hipRoom[frame] = this.hips.roomIn(pose);
      movers.forEach((mover, leg) => this.frames[leg].push(mover.read(pose)));
    }
    writeFrame(this.original, steps, this.poseAt(1));
  }

  /** Per frame, `offsets` move each leg's end effector, if it is to move, and `drops` lower the hips. */
  solve(offsets: (Vec3[] | undefined)[], drops: Float64Array): Posed {
    const { steps, original, movers } = this;
    const { rig, rest, legs, legLength } = this.character;
    const keys = newSampledClip(rig, original.channels, steps, original.duration);
    const followers = legs.map((leg) => new SoleFollower(leg, rest, steps, TOUCH_DEPTH * legLength));
    const reliefs = legs.map((): Vec3[] => []);
    const isLowered = drops.some((drop) => drop !== 0);
    const moved = [...legs.keys()].filter((leg) => isLowered || offsets[leg] || movers[leg].levels);
    for (let frame = 0; frame <= steps; frame++) {
      const pose = this.poseAt(frame / steps);
      const drop = drops[frame % steps];
      const moves = moved.map((leg) => movers[leg].aim(pose, offsets[leg]?.[frame % steps] ?? ORIGIN));
      if (drop !== 0) this.hips.lower(pose, drop).updateWorld(this.order);
      for (const move of moves) move(drop);
      if (moves.length > 0) pose.updateWorld(this.order);
      followers.forEach((follower, leg) => {
        follower.record(pose, frame);
        reliefs[leg].push(movers[leg].reliefIn(pose));
      });
      writeFrame(keys, frame, pose);
      // The poser does not reset what the clip has no track for.
      readFrame(pose, original, frame);
    }
    return { keys, reliefs, feet: followers.map(({ trace }) => trace) };
  }

  /** Smooths what was done to a leg's joints, as far as its foot is free. A tightly folded leg turns far for a small offset. */
  relax(keys: SampledClip, leg: number, grips: Float64Array, radius: number): void {
    const { steps, original } = this;
    const { joints } = this.character.rig;
    keys.channels.forEach(({ kind, target, values }, channel) => {
      if (!this.movers[leg].channels.some((own) => own.kind === kind && own.target === target)) return;
      const width = values.length / (steps + 1);
      const keyOf = (from: Float64Array, frame: number): number[] =>
        Array.from(from.subarray(frame * width, (frame + 1) * width));
      const changes = Array.from(grips, (_, frame) =>
        changeOf({ kind }, keyOf(original.channels[channel].values, frame), keyOf(values, frame)),
      );
      const smooth = changes[0].map((_, part) =>
        blurred(
          grips.map((__, frame) => changes[frame][part]),
          radius,
        ),
      );
      for (let frame = 0; frame <= steps; frame++) {
        const at = frame % steps;
        const change = changes[at].map((own, part) => lerp(smooth[part][at], own, grips[at]));
        if (grips[at] === 1) continue;
        const value = changed({ kind }, keyOf(original.channels[channel].values, frame), change, 1);
        values.set(
          kind === 'joint' ? [clamp(value[0], joints[target].min, joints[target].max)] : value,
          frame * width,
        );
      }
    });
  }

  /** The clip with those of `keys` that differ from its own. */
  clipWith(keys: SampledClip): Clip {
    const tracks = tracksOf(keys).filter(({ values }, channel) => {
      const before = this.original.channels[channel].values;
      return values.some(
        (value, at) => Math.abs(value - before[at]) > UNCHANGED * Math.max(1, Math.abs(value)),
      );
    });
    return withTracks(this.clip, [...layersOf(this.character, this.clip, tracks), ...tracks]);
  }
}
