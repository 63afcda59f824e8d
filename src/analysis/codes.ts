import type { Profile } from '../rig/conventions.js';

export type Severity = 'error' | 'warning' | 'info';

interface Limit extends Record<Profile, number> {
  code: Code;
  /** What is measured, with its unit. */
  measure: string;
  fires: 'above' | 'below';
  reason: string;
}

export interface CodeDeclaration extends Record<Profile, Severity | 'off'> {
  /** Completes "It fires when". */
  meaning: string;
  cure: string;
  /** Whether it is measured at the soles, and so is no surer than they are. */
  restsOnSoles?: boolean;
  /** The forms that have other severities. Each `meaning` completes "When". */
  forms?: Partial<Record<Form, { meaning: string } & Record<Profile, Severity>>>;
}

export type Form = 'partial' | 'alike' | 'hitch' | 'small' | 'slight' | 'stiff' | 'skid';

/** Causes come before their effects, and findings of one severity are reported in this order. */
export const CODES = {
  'legs-still': {
    machine: 'error',
    creature: 'error',
    meaning: 'a clip that is named as a walk or a run does not move the legs',
    cure: 'If IK or constraints move the legs, bake them to keys before you export (in Blender, Bake Action with Visual Keying). If the wrong limbs were taken for legs, name the feet in `legs`.',
    forms: {
      partial: { meaning: 'only some of the legs are still', machine: 'warning', creature: 'warning' },
    },
  },
  rescaled: {
    machine: 'error',
    creature: 'error',
    meaning: 'a clip changes the size of the model',
    cure: 'Delete the scale keys of the armature or root, or apply its scale before you export.',
    forms: {
      alike: {
        meaning: 'no other clip of the file is far from that size',
        machine: 'warning',
        creature: 'warning',
      },
    },
  },
  'backward-walk': {
    machine: 'error',
    creature: 'warning',
    meaning: 'a walk drives the belt the wrong way, and its name does not say backward',
    cure: 'Reverse the keys in time, or negate the x rotations if they were solved for the other sign. If it is meant to go backward, say so in its name. If the rig faces the other way, set `forward`.',
  },
  'shared-pivot': {
    machine: 'warning',
    creature: 'warning',
    meaning: 'several feet, fore and aft, ride one rigid part that swings',
    cure: 'Give each leg its own chain of parts, on a hip above its own foot.',
  },
  'joint-limit': {
    machine: 'warning',
    creature: 'warning',
    meaning:
      'keys are clamped by the range of their joint, or an ankle lacks the range to keep its foot flat',
    cure: 'Widen the range of the joint, or keep the keys inside it.',
  },
  'ik-miss': {
    machine: 'error',
    creature: 'warning',
    meaning: 'a generated foot falls short of its target',
    cure: 'Lower `speed`, raise `frequency`, or give the leg the joint or the range that it lacks.',
  },
  'root-drift': {
    machine: 'error',
    creature: 'info',
    meaning: 'the body travels or turns over a loop',
    cure: 'Key the walk in place, and let the game move the unit.',
  },
  'loop-seam': {
    machine: 'error',
    creature: 'error',
    meaning: 'the pose jumps where the clip repeats',
    cure: 'Start the keys at time 0, end every track on its first value, and match the slopes at both ends.',
    forms: {
      hitch: {
        meaning:
          'only the velocity jumps, the closing key is missing, or the clip opens or ends in a bind pose',
        machine: 'error',
        creature: 'warning',
      },
      small: {
        meaning:
          'the jump is small, the walker waits for more than a frame at either end, or a walk of several strides stops in mid-stride',
        machine: 'warning',
        creature: 'warning',
      },
      slight: {
        meaning: 'too little of the body jumps to be seen, or the wait is one frame',
        machine: 'info',
        creature: 'info',
      },
    },
  },
  spike: {
    machine: 'warning',
    creature: 'warning',
    meaning: 'a joint jumps for one frame, or flickers',
    cure: 'Delete the stray key, or set it half way between its neighbours.',
  },
  'no-stance': {
    machine: 'error',
    creature: 'warning',
    meaning: 'a foot never sits flat and still on the belt',
    cure: 'Draw the path of the foot first: straight back along the ground, then a lifted arc forward. Solve the joints to follow it.',
    restsOnSoles: true,
    forms: {
      stiff: { meaning: 'legs of one piece swing like pendulums', machine: 'error', creature: 'info' },
    },
  },
  'knee-flip': {
    machine: 'error',
    creature: 'warning',
    meaning: 'a knee passes through straight and bends inside out',
    cure: 'Fix the sign of the knee keys, and limit the joint to one side of straight.',
  },
  'foot-slide': {
    machine: 'error',
    creature: 'warning',
    meaning: 'a planted foot drifts against the belt',
    cure: 'Move the unit at the speed that the feet show. If they show no steady speed, make the stance keys linear.',
    restsOnSoles: true,
    forms: { skid: { meaning: 'it skids against a declared speed', machine: 'error', creature: 'error' } },
  },
  'ground-penetration': {
    machine: 'error',
    creature: 'warning',
    meaning: 'a sole goes below the ground',
    cure: 'Fold the leg or raise the body at that moment. Roll a foot about its toe, not its ankle.',
    restsOnSoles: true,
  },
  'body-penetration': {
    machine: 'error',
    creature: 'warning',
    meaning: 'something other than a foot is deep in the ground',
    cure: 'Lift or fold that part at that moment, or raise the body. If the walker stands on it, name the real feet in `legs`.',
    restsOnSoles: true,
  },
  'foot-float': {
    machine: 'warning',
    creature: 'warning',
    meaning: 'a leg never reaches the ground',
    cure: 'Extend the leg or lower the body. If the limb is not a leg, name the real ones in `legs`.',
  },
  unsupported: {
    machine: 'error',
    creature: 'off',
    meaning: 'the phasing of the legs leaves the body without support (a named running gait may fly)',
    cure: 'Keep each foot down for more than half the stride, and alternate the legs: opposite legs on two, diagonal pairs on four, tripods on six.',
    restsOnSoles: true,
  },
  'swing-scuff': {
    machine: 'warning',
    creature: 'warning',
    meaning: 'a swinging foot strikes the ground',
    cure: 'Fold the leg more as the foot passes under the hip, or lift the toe.',
  },
  limp: {
    machine: 'warning',
    creature: 'info',
    meaning: 'left and right differ in duty or step length, in a symmetric gait',
    cure: "Copy one leg's keys to the other, half a stride later.",
  },
  'foot-tilt': {
    machine: 'warning',
    creature: 'off',
    meaning: 'a foot tips more than about 15° in the world',
    cure: 'Key the ankle to cancel the sum of the hip and knee angles, frame by frame.',
  },
  'straight-rest-leg': {
    machine: 'warning',
    creature: 'off',
    meaning: 'the rest pose leaves a leg no room to extend',
    cure: 'Model the leg with a clearly folded knee.',
  },
  'linear-keys': {
    machine: 'warning',
    creature: 'info',
    meaning: 'sparse linear keys make the motion weightless',
    cure: 'Ease the swing, and ease in to the plant for a thump. Only the stance should move at an even pace.',
  },
  'gait-adjusted': {
    machine: 'info',
    creature: 'info',
    meaning:
      'a generated gait was changed to fit the legs, such as by raising its frequency or lowering the body',
    cure: 'Lower `speed`, or bend the legs more in the rest pose.',
  },
} as const satisfies Record<string, CodeDeclaration>;

export type Code = keyof typeof CODES;
export const CODE_NAMES = Object.keys(CODES) as Code[];

/** What planting the feet cures. */
export const OF_FEET: readonly Code[] = [
  'no-stance',
  'foot-slide',
  'ground-penetration',
  'foot-float',
  'swing-scuff',
  'foot-tilt',
];

/** What `fix` mends. */
export const FIXABLE: readonly Code[] = ['backward-walk', 'root-drift', 'loop-seam', 'spike', ...OF_FEET];

// prettier-ignore
export const LIMITS = {
  rescale: { code: 'rescaled', measure: 'size of the body in the clip over that at rest, or the inverse', fires: 'above', machine: 1.25, creature: 1.25,
    reason: 'A walk may squash and stretch, but not all through.' },
  heading: { code: 'backward-walk', measure: 'heading, in degrees from forward', fires: 'above', machine: 120, creature: 120,
    reason: 'A strafe may point a little behind the side.' },
  bankSwing: { code: 'shared-pivot', measure: 'pitch of the shared part, in degrees', fires: 'above', machine: 3, creature: 3,
    reason: 'A part that only holds the hips does no harm.' },
  clamped: { code: 'joint-limit', measure: 'how far a key lies outside the range, as a share of the range', fires: 'above', machine: 0.005, creature: 0.005,
    reason: 'Keys and limits are often rounded apart.' },
  ankleShortfall: { code: 'joint-limit', measure: 'tilt that the ankle cannot cancel in stance, in degrees', fires: 'above', machine: 5, creature: 15,
    reason: 'A machine stands flat, where a creature rolls from heel to toe.' },
  miss: { code: 'ik-miss', measure: 'distance from the target, in leg lengths', fires: 'above', machine: 0.002, creature: 0.002,
    reason: 'Less is under a pixel at any usual size.' },
  travel: { code: 'root-drift', measure: 'net travel, in strides', fires: 'above', machine: 0.01, creature: 0.05,
    reason: 'A game adds its own travel, so any drift shows as a jump each loop.' },
  yaw: { code: 'root-drift', measure: 'net turn, in degrees', fires: 'above', machine: 0.5, creature: 3,
    reason: 'As for travel.' },
  poseGap: { code: 'loop-seam', measure: 'largest jump of any part, in leg lengths', fires: 'above', machine: 0.005, creature: 0.02,
    reason: 'Published creature loops that look closed miss by up to about 0.01.' },
  seenGap: { code: 'loop-seam', measure: 'jump of a foot or of 4% of the body that is seen, in leg lengths (or halves of the height, if longer)', fires: 'above', machine: 0.005, creature: 0.025,
    reason: 'A fingertip may jump any distance.' },
  grossGap: { code: 'loop-seam', measure: 'such a jump that is not small', fires: 'above', machine: 0.025, creature: 0.1,
    reason: 'Published loops that look sound at speed miss by up to 0.07.' },
  velocityJump: { code: 'loop-seam', measure: 'change of velocity at the seam, over the largest inside the clip', fires: 'above', machine: 2, creature: 2,
    reason: 'Every linear key is a small kink, so the seam is held to the standard of the clip. A foot may thump down on the seam.' },
  spikeTurn: { code: 'spike', measure: 'turn away and back within two frames, in degrees', fires: 'above', machine: 15, creature: 15,
    reason: 'In fast motion it takes twice as much, unless it flickers. Joints that carry under 1.5% of the body are left out.' },
  spikeShift: { code: 'spike', measure: 'the same for a shift, in leg lengths', fires: 'above', machine: 0.08, creature: 0.08,
    reason: 'That is about as far as such a turn moves a knee.' },
  spikeScale: { code: 'spike', measure: 'the same for a change of size', fires: 'above', machine: 0.25, creature: 0.25,
    reason: 'A squash on landing is less.' },
  lift: { code: 'no-stance', measure: 'lift of the foot, in leg lengths', fires: 'below', machine: 0.02, creature: 0.02,
    reason: 'Less is a shuffle.' },
  openness: { code: 'no-stance', measure: 'how much higher the feet return than they push, as a share of their lift', fires: 'below', machine: 0.11, creature: 0.11,
    reason: 'Pendulums score up to 0.09, and published walks with a stance from 0.13 to 0.84.' },
  flatness: { code: 'no-stance', measure: 'time in the lowest twentieth of the lift, over time in its lowest quarter', fires: 'below', machine: 0.55, creature: 0,
    reason: 'Any rounded arc scores about 0.45, and a flat stance from 0.62. Few hand-keyed creatures would pass.' },
  inverseBend: { code: 'knee-flip', measure: 'bend on the wrong side of straight, in degrees', fires: 'above', machine: 5, creature: 15,
    reason: 'Bones seldom run down the middle of a limb, and a living knee locks a little past straight.' },
  slide: { code: 'foot-slide', measure: 'widest drift in one contact, in strides', fires: 'above', machine: 0.03, creature: 0.11,
    reason: 'Solved stances drift about 0.01. Hand-keyed ones that look planted drift up to 0.09, and those that skate from 0.13.' },
  skid: { code: 'foot-slide', measure: 'the same, for a skid, and for legs that swing like pendulums', fires: 'above', machine: 0.25, creature: 0.25,
    reason: 'Nobody misses that much. A pendulum drifts about 0.1 at its best speed.' },
  depth: { code: 'ground-penetration', measure: 'depth, in leg lengths', fires: 'above', machine: 0.03, creature: 0.1,
    reason: 'The toes of published creature walks dip by up to 0.07 without looking sunk. On a creature, a leg of one piece may also dip the corner that it swings, by up to 0.25 more.' },
  bodyDepth: { code: 'body-penetration', measure: 'depth below the ground and below every sole, in leg lengths (or halves of the height, if longer)', fires: 'above', machine: 0.1, creature: 0.15,
    reason: 'A tail or a hem may brush the ground.' },
  float: { code: 'foot-float', measure: 'least height, in leg lengths', fires: 'above', machine: 0.05, creature: 0.05,
    reason: 'From here a gap shows under the foot.' },
  flight: { code: 'unsupported', measure: 'time with no foot down, in strides', fires: 'above', machine: 0.025, creature: 0.025,
    reason: 'Contacts are known to about 0.01 at each end.' },
  overhang: { code: 'unsupported', measure: 'time with a whole side or end lifted, on four legs or more, in strides', fires: 'above', machine: 0.2, creature: 0.2,
    reason: 'An ordinary four-beat walk stands on one side for 0.1 to 0.15.' },
  clearance: { code: 'swing-scuff', measure: 'least height in the middle half of the swing, or after it has cleared the ground and before it does again, in leg lengths', fires: 'below', machine: 0.004, creature: 0.004,
    reason: 'A foot may skim the ground as it lifts and lands, but not on its way past.' },
  dutyGap: { code: 'limp', measure: 'difference in duty', fires: 'above', machine: 0.08, creature: 0.1,
    reason: 'Mirrored hand-keyed legs measure up to 0.09 apart.' },
  stepGap: { code: 'limp', measure: 'difference in step length, in strides', fires: 'above', machine: 0.12, creature: 0.2,
    reason: 'At 0.2, one step is half as long again as the other.' },
  tilt: { code: 'foot-tilt', measure: 'tilt from the rest pose, in whole degrees', fires: 'above', machine: 15, creature: 15,
    reason: 'Beyond it a machine seems to walk on its toes and heels.' },
  restBend: { code: 'straight-rest-leg', measure: 'bend of the knee at rest, in degrees', fires: 'below', machine: 15, creature: 15,
    reason: 'At 15° a leg can extend by less than 1%.' },
  keys: { code: 'linear-keys', measure: 'keys a stride on the most densely keyed joint of the leg', fires: 'below', machine: 10, creature: 10,
    reason: 'With more, linear keys trace a curve, as in any baked clip.' },
} as const satisfies Record<string, Limit>;
