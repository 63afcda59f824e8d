// Gives a rig of rigid parts that turn freely the single-axis joints of a `rig.json`.
import { mat4, quat, vec3 } from 'gl-matrix';
import { inverseOf } from '../../../math/affine.js';
import {
  newMat4,
  newQuat,
  newVec3,
  originOf,
  toRadians,
  type Mat4,
  type Quat,
  type Vec3,
} from '../../../math/core.js';
import { highest } from '../../../math/series.js';
import { between } from '../../../math/vector.js';
import type { Clip, SampledTrack } from '../../../rig/clip.js';
import { Pose } from '../../../rig/pose.js';
import type { Rig } from '../../../rig/rig.js';
import { quote, warnOf } from '../../problems.js';
import type { DocumentJoint } from '../../rig-json/document.js';
import { rigFromDocument } from '../../rig-json/rig-from-document.js';
import { eulerPath } from '../euler.js';
import { transformed } from '../glb/paint.js';
import { tidy } from '../take.js';

/** In the order that a part lists them, so that it turns about x first and shifts last. */
const FREEDOMS = [
  ['translation', 'x'],
  ['translation', 'y'],
  ['translation', 'z'],
  ['rotation', 'z'],
  ['rotation', 'y'],
  ['rotation', 'x'],
] as const;
/** In a cycle, and in a second. */
const SAMPLES = 120;
/** Of a long clip: curves are fitted in time that grows with its cube. */
const MOST_SAMPLES = 600;
/** Radians or voxels: a part that moves less has no joint for it. */
const STILL = 1e-4;

/**
 * `rig` with a joint for each axis that its clips, or `more`, move. Node i stays node i.
 * The clips of `more` come back on those joints too.
 */
export function withHinges(rig: Rig, more: Clip[], notes: string[]): { rig: Rig; more: Clip[] } {
  const { world: rest } = new Pose(rig);
  const clips = [...rig.clips, ...more];
  const motions = clips.map((clip) => motionOf(rig, rest, clip));
  const names = partNamesOf(rig);
  const joints: DocumentJoint[] = [];
  const tracks = clips.map((): SampledTrack[] => []);
  // Pivots are whole numbers. So a part is stored this far from its place, and its first joint's offset puts it back.
  const shifts: Vec3[] = [];
  const pivots: Vec3[] = [];
  for (const node of rig.order) {
    const [origin, above] = [originOf(rest[node]), shifts[rig.nodes[node].parent] ?? newVec3()];
    const pivot = (pivots[node] = between(above, origin).map((value) => Math.round(value) + 0) as Vec3);
    const first = joints.length;
    FREEDOMS.forEach(([kind, axis], freedom) => {
      const series = motions.map((motion) => motion[node][freedom]);
      const reach = highest(series.flat(), Math.abs);
      if (!(reach > STILL)) return;
      series.forEach((values, index) => {
        if (values.some((value) => Math.abs(value) > STILL))
          tracks[index].push(trackOf(joints.length, values, clips[index].duration));
      });
      // Twice what is used leaves room for another gait, and for an edit.
      const max = Math.ceil(20 * reach) / 10;
      const name = `${names[node]}_${kind === 'rotation' ? 'turn' : 'shift'}_${axis}`;
      joints.push({ name, part: names[node], kind, axis, pivot, min: -max, max, rest: 0, drive: 'auto' });
    });
    shifts[node] = joints.length > first ? between(pivot, origin) : above;
    if (joints.length > first) joints[first].offset = between(above, shifts[node]).map(tidy) as Vec3;
  }

  const parts = rig.nodes.map(({ parent }, node) => ({
    name: names[node],
    parent: names[parent],
    pivot: pivots[node],
  }));
  const meshes = rig.meshes.map((mesh) => {
    const { node, inverseBind } = rig.bindings[mesh.binding as number];
    const stored = mat4.fromTranslation(newMat4(), vec3.negate(newVec3(), shifts[node]));
    mat4.multiply(stored, mat4.multiply(stored, stored, rest[node]), inverseBind);
    return { ...transformed(mesh, stored), node, binding: node };
  });
  const scaling = clips.filter((clip) => clip.tracks.some(({ kind }) => kind === 'scale'));
  warnOf(
    notes,
    'A rig.json cannot scale a part, so that is left out of',
    scaling.map(({ name }) => quote(name)),
  );
  const hinged = clips.map((clip, index) => ({ ...clip, tracks: tracks[index] }));
  return {
    rig: { ...rigFromDocument({ parts, joints }), meshes, clips: hinged.slice(0, rig.clips.length) },
    more: hinged.slice(rig.clips.length),
  };
}

/** Per node, and then per freedom: its values at even steps. They are about the axes that the model has at rest. */
function motionOf(rig: Rig, rest: Mat4[], clip: Clip): number[][][] {
  const steps = Math.min(MOST_SAMPLES, Math.round(SAMPLES * Math.max(1, clip.duration)));
  const unscaled = { ...clip, tracks: clip.tracks.filter(({ kind }) => kind !== 'scale') };
  const pose = new Pose(rig);
  const samples = rig.nodes.map(() => ({ shifts: [] as Vec3[], turns: [] as Quat[] }));
  for (let step = 0; step <= steps; step++) {
    pose.apply(unscaled, step / steps);
    for (const node of rig.order) {
      const local = pose.localMatrix(newMat4(), node);
      const placed = mat4.multiply(local, rest[rig.nodes[node].parent] ?? newMat4(), local);
      samples[node].shifts.push(between(originOf(rest[node]), originOf(placed)));
      const turn = mat4.getRotation(newQuat(), mat4.multiply(placed, placed, inverseOf(rest[node])));
      samples[node].turns.push(quat.normalize(turn, turn));
    }
  }
  return samples.map(({ shifts, turns }) => {
    const angles = eulerPath(turns, newVec3());
    return FREEDOMS.map(([kind, axis]) => {
      const component = 'xyz'.indexOf(axis);
      // The format mirrors its rotation about x.
      return kind === 'translation'
        ? shifts.map((shift) => shift[component])
        : angles.map((angle) => toRadians(axis === 'x' ? -angle[0] : angle[component]));
    });
  });
}

function trackOf(target: number, values: number[], duration: number): SampledTrack {
  const times = Float64Array.from(values, (_, step) => (duration * step) / (values.length - 1));
  return { kind: 'joint', target, interpolation: 'linear', times, values: Float64Array.from(values) };
}

/** Each names a file, on disks that may not tell upper case from lower. */
function partNamesOf({ nodes }: Rig): string[] {
  const taken = new Set<string>();
  return nodes.map(({ name }) => {
    const stem = name.replace(/[^\p{L}\p{M}\p{N}_ ().-]|^[. ]|[. ]$/gu, '_').slice(0, 60) || 'part';
    let free = stem;
    for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${stem}_${number}`;
    taken.add(free.toLowerCase());
    return free;
  });
}
