import type { BeltMotion } from '../math/belt.js';
import type { Vec3 } from '../math/core.js';
import type { Rhythm } from './rhythm.js';
import type { Gait } from './table.js';

/** The gait as asked for, with every default filled in. Lengths are rig units and angles radians. */
export interface GaitPlan extends BeltMotion {
  gait: Gait;
  isCreature: boolean;
  /** A person's knees follow a curve, and stiff legs have none. The body vaults over both. Others fold to suit it. */
  legStyle: 'person' | 'stiff' | 'folding';
  /** Whether the upper body plays the base clip, instead of only holding its pose. */
  followsBase: boolean;
  legLength: number;
  /** Strides a second: as given, or derived from the speed and the gait's cadence. */
  frequency: number;
  /** The least frequency at which a slow walker still steps. */
  slowest: number;
  /** Degrees. */
  heading: number;
  duty: number;
  touchDowns: number[];
  rhythm: Rhythm;
  clearance: number;
  bob: number;
  pitch: number;
  isClearanceGiven: boolean;
  isBobGiven: boolean;
  isPitchGiven: boolean;
  isRollGiven: boolean;
  /** Where no joint moves the body: how far above the ground the feet walk. */
  hover: number;
  /** How far the legs can fold beyond what the bob, the pitch and the least clearance take. */
  spareFold: number;
  exaggerate: number;
  weight: number;
  /** Strides by which a running creature's foot swings wide of the plain path. */
  kickAmount: number;
  /** Scales the motion of hips, arms and tail; it falls to 0 with the stride. */
  swingScale: number;
  /** From -1 when backing to 1 when going ahead, as the legs see it. */
  advance: number;
  /** From 0 to 1: how nearly it is a full stride straight ahead, and one in another direction. */
  effort: number;
  sidling: number;
  /** Anticlockwise, towards the line of travel. */
  pelvisTurn: number;
  /** The mean of the legs' `bias` hints. */
  bias: number;
  /** Per leg, in degrees: the setting from which `rolls` come. */
  toeRolls: number[];
  /** Per leg: toe-down roll at lift-off, and where the foot stands at mid-stance before fitting. */
  rolls: number[];
  homes: Vec3[];
}
