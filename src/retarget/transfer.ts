// Plays a clip of the source on the rig, frame by frame, and keys the result.
import { vec3 } from 'gl-matrix';
import { withStandingKeys } from '../character/character.js';
import { trunkOf } from '../character/trunk-nodes.js';
import { densestKeys } from '../clip/keys.js';
import { newSampledClip, tracksOf, writeFrame, type PoseChannel } from '../clip/sampled-clip.js';
import { clamp, newVec3 } from '../math/core.js';
import { pin, transformPoint } from '../math/rigid-transform.js';
import { keepHemisphere } from '../math/rotation.js';
import { highest, percentile } from '../math/series.js';
import { between, centroidOf } from '../math/vector.js';
import type { Clip, SampledTrack, Track } from '../rig/clip.js';
import { isWithin, withAncestors } from '../rig/rig.js';
import { Follower, SURVEY, type Goals } from './follow.js';
import { Foot, nodesOfLeg } from './foot.js';
import type { Link, Pairing } from './pairing.js';
import { Puppet } from './puppet.js';

/** Keys a second, and in a take of more than `LONG_TAKE` seconds. */
const [RATE, LONG_RATE] = [60, 30];
const LONG_TAKE = 10;
const [FEWEST_STEPS, MOST_STEPS] = [48, 20_000];
/** Leg lengths: a lower foot is down, and the hips come down at most so far to let it reach. */
const [DOWN, LOWEST_HIPS] = [0.02, 0.12];
/** The share of the time for which they do. Planting lowers them for the rest, as each step needs. */
const REACHED = 0.5;

export class Transfer {
  /** The nodes that it poses, and all that those hang from. */
  readonly posed: Set<number>;
  private readonly puppet: Puppet;
  private readonly feet: Foot[];
  private readonly order: number[];
  /** The nodes that move the whole body, and the links of those that turn apart from it. */
  private readonly trunk: number[];
  private readonly turned: Map<number, Link>;
  private readonly channels: PoseChannel[];

  constructor(private readonly pairing: Pairing) {
    const { target, links, carried, pelvis, isAlike } = pairing;
    const { rig, rest, legs } = target;
    const puppet = (this.puppet = new Puppet(target));
    this.feet = legs.map((leg) => new Foot(pairing, puppet, leg));
    this.trunk = puppet.isJointed ? rest.path(-1, pelvis) : trunkOf(target);
    const solved = legs.flatMap(({ bones, ankleNodes }) =>
      isAlike ? [] : [...bones, ...ankleNodes.slice(puppet.isJointed ? 0 : 1)],
    );
    this.turned = new Map([...links].filter(([node]) => node !== pelvis && !solved.includes(node)));
    this.posed = withAncestors(rig, [
      ...this.trunk,
      ...links.keys(),
      ...carried.keys(),
      ...legs.flatMap(nodesOfLeg),
    ]);
    // What is carried must wait for its carrier.
    const waits = (node: number): number =>
      [...carried.keys()].findLastIndex((top) => isWithin(rig.nodes, node, top));
    this.order = rig.order.filter((node) => this.posed.has(node)).sort((a, b) => waits(a) - waits(b));
    this.channels = [
      ...[...this.trunk, ...this.turned.keys(), ...carried.keys()].flatMap((node) =>
        puppet.channelsOf(node, 'rotation'),
      ),
      ...[...this.trunk, ...carried.keys()].flatMap((node) => puppet.channelsOf(node, 'translation')),
      ...this.feet.flatMap(({ solver }) => solver.channels),
    ];
  }

  tracksFor(clip: Clip): Track[] {
    const { target } = this.pairing;
    const follower = new Follower(this.pairing, clip);
    const drop = this.dropFor(follower);
    const steps = stepsFor(clip);
    const keys = newSampledClip(target.rest.skeleton, this.channels, steps, clip.duration);
    for (let frame = 0; frame <= steps; frame++) {
      const goals = follower.at(frame / steps);
      this.poseBody(goals, drop);
      this.feet.forEach((foot, leg) => foot.place(goals.feet[leg]));
      writeFrame(keys, frame, this.puppet.pose);
    }
    const tracks = tracksOf(keys).map((track) => (clip.duration > 0 ? track : firstKeyOf(track)));
    for (const { kind, values } of tracks) if (kind === 'rotation') keepHemisphere(values);
    return withStandingKeys(target, { ...clip, tracks }).tracks;
  }

  /** Legs that rest straighter than the source's cannot take its stride from the same height. */
  private dropFor(follower: Follower): number {
    const { ground, legLength } = this.pairing.target;
    const needs = SURVEY.map((phase) => {
      const goals = follower.at(phase);
      this.poseBody(goals, 0);
      return highest(
        goals.feet.map((goal, leg) =>
          goal.height < ground + DOWN * legLength ? this.feet[leg].shortfall(goal) : 0,
        ),
      );
    });
    return clamp(percentile(needs, REACHED), 0, LOWEST_HIPS * legLength);
  }

  private poseBody({ hips, rotationOf }: Goals, drop: number): void {
    const { puppet, trunk, order } = this;
    const { target, links, carried, pelvis } = this.pairing;
    const { legs, rest } = target;
    const pose = puppet.pose.reset();
    const rotation = rotationOf(links.get(pelvis) ?? { role: 'pelvis', source: -1 });
    const motion = pin({ rotation, translation: newVec3() }, centroidOf(legs.map(({ hip }) => hip)), hips);
    for (const node of order) {
      if (trunk.includes(node)) {
        if (puppet.isJointed) puppet.turn(node, rotation);
        else puppet.place(node, motion);
      }
      const link = this.turned.get(node);
      if (carried.has(node)) puppet.place(node, puppet.motionOf(carried.get(node)!));
      if (link) puppet.turn(node, rotationOf(link));
      pose.updateWorld([node]);
    }
    // A back that bends has moved the hips of the forelegs, and a hinge has its own pivot.
    const now = legs.map(({ bones, hip }) =>
      transformPoint(newVec3(), puppet.motionOf(rest.parent(bones[0])), hip),
    );
    let offset = between(centroidOf(now), vec3.subtract(newVec3(), hips, [0, drop, 0]));
    for (const node of trunk) {
      const left = puppet.shift(node, offset);
      if (puppet.isJointed) offset = left;
    }
    pose.updateWorld(order);
  }
}

/** Keys fall on the source's own, where those are even and not too many. */
function stepsFor(clip: Clip): number {
  if (!(clip.duration > 0)) return 1;
  const rate = clip.duration > LONG_TAKE ? LONG_RATE : RATE;
  const wanted = clamp(Math.round(rate * clip.duration), FEWEST_STEPS, MOST_STEPS);
  const own = Math.max(1, densestKeys(clip).length - 1);
  return own > wanted ? wanted : own * Math.round(wanted / own);
}

function firstKeyOf(track: SampledTrack): SampledTrack {
  const { times, values } = track;
  return { ...track, times: times.slice(0, 1), values: values.slice(0, values.length / times.length) };
}
