import { FootState, type Measurement } from '../analysis/measurement.js';
import { newMat4, newQuat, newVec3 } from '../rig/math.js';
import type { RigMesh } from '../rig/rig.js';
import type { Frame, StageMotion } from './frame.js';

const SIZE = 16;

/**
 * A frame of a small solid on one foot. Drawing it while the solver reads the first file has the driver compile
 * all that a voxel walker needs, which on software WebGL takes longer than the reading.
 */
export function rehearsal(): Frame {
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
  const indices = Uint32Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3);
  const mesh: RigMesh = {
    node: 0,
    binding: 0,
    positions,
    indices,
    paint: { normals: positions, colors: new Uint8Array(16) },
  };
  const node = {
    name: '',
    parent: -1,
    translation: newVec3(),
    rotation: newQuat(),
    scale: newVec3(1, 1, 1),
    morphWeights: [],
  };
  const measurement = {
    samples: 1,
    travel: newVec3(),
    belt: { centre: newVec3() },
    legs: [{ path: new Float32Array(3), states: Uint8Array.of(FootState.planted) }],
  } as Measurement;
  const motion: StageMotion = {
    clip: { name: '', duration: 0, looping: true, autoPlay: false, tracks: [] },
    measurement,
    forward: newVec3(0, 0, 1),
    legLength: 1,
    legNodes: [],
    soles: [[]],
    bones: [],
    hull: [newVec3(), newVec3(1, 1, 1)],
    gridSquare: 1,
  };
  return {
    model: {
      skeleton: { nodes: [node], order: [0], joints: [] },
      bindings: [{ node: 0, inverseBind: newMat4() }],
      meshes: [mesh],
    },
    layers: [{ motion, phase: 0, weight: 1 }],
    aim: 0,
    grid: { along: 0, across: 0, angle: 0, distance: 0 },
    camera: { view: 'orbit', azimuth: 45, elevation: 20, zoom: 1 },
    width: SIZE,
    height: SIZE,
    pixelRatio: 1,
    isSmoothed: true,
    hasExactShadow: true,
    theme: 'light',
    overlays: [],
    highlightedLeg: -1,
  };
}
