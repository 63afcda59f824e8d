import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { between, cross, unit } from '../math/vector.js';
import { ENDS_SIZE, findTarget, placeShin } from './leg-ends.js';
import type { LegShape } from './leg-shape.js';
import type { RigidTransform } from '../math/rigid-transform.js';
import type { RestPose } from '../rig/rest-pose.js';
import { layout, Row } from './row.js';

/** A parent that is scaled evenly to within what 32-bit values can say carries turns linearly. */
const EVENLY_SCALED = 1e-6;
/** A swivel or a swing whose half-angle has a smaller cosine is near a half turn, where its axis is uncertain. */
const HALF_TURN = 1e-3;

const PAIR = layout({
  /** Its pivot is the hip. */
  ends: ENDS_SIZE,
  /** Of the leg's shape: the line from hip to tip, and the spans that it may have. */
  line: 3,
  shortest: 1,
  longest: 1,
  /** Per bone, the square of its length. */
  squares: 2,
  /** Per bone, the cross and dot products of its rest vector with `line`, and then with the way the knee points. */
  products: 16,
  /** Per bone, the 4×4 matrix from a turn in rest model space to its local rotation. */
  toLocal: 32,
  /** The last answer, as turns of any length: the thigh's on the carrier, and the shin's on the thigh. */
  turns: 8,
});

/** A short cut for the commonest free leg, two bones with a target in reach. It gives `FreeLeg`'s answer sooner. */
export class FreePair extends Row {
  private constructor(
    private readonly nodes: number[],
    private readonly sprawled: boolean,
  ) {
    super(PAIR.size);
  }

  /** Nothing, under a parent that is scaled unevenly. */
  static of(
    rest: RestPose,
    nodes: number[],
    tip: Vec3,
    shape: LegShape,
    sprawled: boolean,
  ): FreePair | undefined {
    const toLocal = nodes.flatMap((node) => linearTurn(rest, node) ?? []);
    if (toLocal.length < 32) return undefined;
    const [hip, knee] = nodes.map((node) => rest.origin(node));
    const bones = [between(hip, knee), between(knee, tip)];
    const { line, kneeAxis, shortest, longest } = shape;
    const ways = [line, unit(cross(line, kneeAxis))];
    const squares = bones.map((bone) => vec3.dot(bone, bone));
    const products = bones.flatMap((bone) =>
      ways.flatMap((way) => [...cross(bone, way), vec3.dot(bone, way)]),
    );
    const pair = new FreePair(nodes, sprawled);
    pair.fill(PAIR, { ends: [...tip, ...hip], line, shortest, longest, squares, products, toLocal });
    return pair;
  }

  /** Returns false, and leaves `shin` alone, if the tip would miss. */
  solve(carrier: RigidTransform, goal: RigidTransform, shin: RigidTransform): boolean {
    const { numbers, at } = this;
    findTarget(numbers, at + PAIR.ends, carrier, goal, target);
    if (!this.swing(carrier.rotation, goal.rotation)) return false;
    placeShin(numbers, at + PAIR.ends, carrier, shinTurn, shin);
    return true;
  }

  write({ rotations }: Pose): void {
    const { numbers, at, nodes } = this;
    writeLocal(numbers, at + PAIR.toLocal, at + PAIR.turns, rotations[nodes[0]]);
    writeLocal(numbers, at + PAIR.toLocal + 16, at + PAIR.turns + 4, rotations[nodes[1]]);
  }

  /** Folds the leg and swings it onto `target`. No turn here is of unit length, which saves a root for each. */
  private swing(frame: Quat, foot: Quat): boolean {
    const { numbers, at } = this;
    const x = target[0];
    const y = target[1];
    const z = target[2];
    const span = Math.sqrt(x * x + y * y + z * z);
    if (!(span >= numbers[at + PAIR.shortest] && span <= numbers[at + PAIR.longest])) return false;

    // The sine and cosine of half of the swivel about the upright, which follows the foot or, sprawled, the target.
    const lineX = numbers[at + PAIR.line];
    const lineY = numbers[at + PAIR.line + 1];
    const lineZ = numbers[at + PAIR.line + 2];
    let sine = frame[3] * foot[1] - frame[1] * foot[3] - (frame[2] * foot[0] - frame[0] * foot[2]);
    let cosine = frame[3] * foot[3] + frame[0] * foot[0] + (frame[1] * foot[1] + frame[2] * foot[2]);
    if (this.sprawled) {
      const along = (lineX * x + lineZ * z) / span;
      sine = (lineZ * x - lineX * z) / span;
      cosine = Math.sqrt(along * along + sine * sine) + along;
    } else if (cosine < 0) {
      sine = -sine;
      cosine = -cosine;
    }
    if (!(cosine > HALF_TURN)) return false;

    // The shortest arc from the swivelled line to the target, and then the two turns together.
    const size = cosine * cosine + sine * sine;
    const fromX = (cosine * cosine - sine * sine) * lineX + 2 * sine * cosine * lineZ;
    const fromY = size * lineY;
    const fromZ = (cosine * cosine - sine * sine) * lineZ - 2 * sine * cosine * lineX;
    const arcX = fromY * z - fromZ * y;
    const arcY = fromZ * x - fromX * z;
    const arcZ = fromX * y - fromY * x;
    const arcW = size * span + (fromX * x + fromY * y + fromZ * z);
    if (!(arcW > HALF_TURN * size * span)) return false;
    const aimX = arcX * cosine - arcZ * sine;
    const aimY = arcY * cosine + arcW * sine;
    const aimZ = arcZ * cosine + arcX * sine;
    const aimW = arcW * cosine - arcY * sine;

    // The knee lies `down` the line and `out` from it. Each bone takes the shortest arc from rest to its place.
    const upperSquare = numbers[at + PAIR.squares];
    const lowerSquare = numbers[at + PAIR.squares + 1];
    const down = (span * span + upperSquare - lowerSquare) / (2 * span);
    const outSquare = upperSquare - down * down;
    if (!(outSquare >= 0)) return false;
    const out = Math.sqrt(outSquare);
    const below = span - down;
    const products = at + PAIR.products;
    const upperX = down * numbers[products] + out * numbers[products + 4];
    const upperY = down * numbers[products + 1] + out * numbers[products + 5];
    const upperZ = down * numbers[products + 2] + out * numbers[products + 6];
    const upperW = down * numbers[products + 3] + out * numbers[products + 7] + upperSquare;
    const lowerX = below * numbers[products + 8] - out * numbers[products + 12];
    const lowerY = below * numbers[products + 9] - out * numbers[products + 13];
    const lowerZ = below * numbers[products + 10] - out * numbers[products + 14];
    const lowerW = below * numbers[products + 11] - out * numbers[products + 15] + lowerSquare;

    // Three products of quaternions: aim·upper, upper⁻¹·lower and aim·lower.
    const turns = at + PAIR.turns;
    numbers[turns] = aimW * upperX + aimX * upperW + (aimY * upperZ - aimZ * upperY);
    numbers[turns + 1] = aimW * upperY + aimY * upperW + (aimZ * upperX - aimX * upperZ);
    numbers[turns + 2] = aimW * upperZ + aimZ * upperW + (aimX * upperY - aimY * upperX);
    numbers[turns + 3] = aimW * upperW - aimX * upperX - (aimY * upperY + aimZ * upperZ);
    numbers[turns + 4] = upperW * lowerX - upperX * lowerW - (upperY * lowerZ - upperZ * lowerY);
    numbers[turns + 5] = upperW * lowerY - upperY * lowerW - (upperZ * lowerX - upperX * lowerZ);
    numbers[turns + 6] = upperW * lowerZ - upperZ * lowerW - (upperX * lowerY - upperY * lowerX);
    numbers[turns + 7] = upperW * lowerW + upperX * lowerX + (upperY * lowerY + upperZ * lowerZ);
    shinTurn[3] = aimW * lowerW - aimX * lowerX - (aimY * lowerY + aimZ * lowerZ);
    shinTurn[2] = aimW * lowerZ + aimZ * lowerW + (aimX * lowerY - aimY * lowerX);
    shinTurn[1] = aimW * lowerY + aimY * lowerW + (aimZ * lowerX - aimX * lowerZ);
    shinTurn[0] = aimW * lowerX + aimX * lowerW + (aimY * lowerZ - aimZ * lowerY);
    return true;
  }
}

/** The columns of the matrix that does what `RestPose.localTurn` does for a node, if a matrix can. */
function linearTurn(rest: RestPose, node: number): number[] | undefined {
  const localOf = (turn: number[]): Quat => rest.localRotation(node, quat.copy(newQuat(), turn), newQuat());
  const lanes = [0, 1, 2, 3];
  const columns = lanes.map((column) => localOf(lanes.map((lane) => Number(lane === column))));
  const isLinear = localOf([0.5, 0.5, 0.5, 0.5]).every(
    (value, lane) =>
      Math.abs(columns.reduce((sum, column) => sum + column[lane] / 2, -value)) < EVENLY_SCALED,
  );
  return isLinear ? columns.flat() : undefined;
}

/** Multiplies the turn at `turn` by the matrix at `at`, and scales it to unit length. */
function writeLocal(numbers: Float64Array, at: number, turn: number, out: Quat): void {
  const x = numbers[turn];
  const y = numbers[turn + 1];
  const z = numbers[turn + 2];
  const w = numbers[turn + 3];
  const scale = 1 / Math.sqrt(x * x + y * y + (z * z + w * w));
  out[3] =
    scale * (numbers[at + 3] * x + numbers[at + 7] * y + (numbers[at + 11] * z + numbers[at + 15] * w));
  out[2] =
    scale * (numbers[at + 2] * x + numbers[at + 6] * y + (numbers[at + 10] * z + numbers[at + 14] * w));
  out[1] = scale * (numbers[at + 1] * x + numbers[at + 5] * y + (numbers[at + 9] * z + numbers[at + 13] * w));
  out[0] = scale * (numbers[at] * x + numbers[at + 4] * y + (numbers[at + 8] * z + numbers[at + 12] * w));
}

const target = newVec3();
const shinTurn = newQuat();
