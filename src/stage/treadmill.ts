/** Draws one frame of a cycle: the walker, the belt, its shadow and the overlays, in that order. */
import { mat4 } from 'gl-matrix';
import { fract, newMat4, type Mat4 } from '../math/core.js';
import type { GpuModel } from './gpu-model.js';
import type { BeltRenderer } from './belt.js';
import { fitCamera, type Camera } from '../scene/camera.js';
import { drawContacts, feetOf } from './feet.js';
import type { Frame } from '../scene/frame.js';
import type * as Overlays from './overlays.js';
import type { OverlayScene } from './overlays.js';
import { PALETTES } from './palette.js';
import { comparedMotion, inPlaceToStage } from '../scene/placement.js';
import { poseFrame, poseMotion } from '../scene/posing.js';
import type { OverlayBatch } from './overlay-batch.js';
import type { RenderTarget } from './render-target.js';

/** Straight down, so that a shadow lies under the foot that casts it, and meets it at touch-down. */
const FLATTEN: Mat4 = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** Strides before and after the pose at which onion skins are drawn, the faintest first. */
const ONION_OFFSETS = [-0.16, 0.16, -0.08, 0.08];
const ONCE = { shadow: 1, highlight: 2, compared: 3, firstGhost: 4 };

interface Resources {
  gpuModel: GpuModel;
  /** For `Frame.ghost`. */
  ghost: GpuModel | undefined;
  belt: BeltRenderer;
  batch: OverlayBatch;
  /** Present when the frame has any, or a highlighted leg. */
  overlays: typeof Overlays | undefined;
}

export function drawTreadmill(target: RenderTarget, frame: Frame, resources: Resources): void {
  const { gpuModel, ghost, batch, overlays } = resources;
  const { skinnedMesh } = gpuModel;
  const camera = fitCamera(frame);
  const palette = PALETTES[frame.theme];
  const { motion, phase } = frame.layers[frame.layers.length - 1];
  const toStage = inPlaceToStage(motion, frame.aim);
  const scene: OverlayScene = {
    batch,
    camera,
    palette,
    motion,
    phase,
    aim: frame.aim,
    feet: feetOf(frame),
    toStage,
  };
  const modelToStage = poseFrame(gpuModel.pose, frame);

  target.begin(frame);
  skinnedMesh.setPose(gpuModel.pose, modelToStage, motion.legNodes[frame.highlightedLeg]);
  gpuModel.draw(modelToStage, camera);

  // The belt goes on after the walker and is not quite opaque, so a sunken foot still shows, dimly.
  if (!frame.hidesFloor) drawFloor(scene, frame, resources);

  if (frame.highlightedLeg >= 0) {
    const style = { color: palette.highlight, opacity: 0.5, once: ONCE.highlight, onlyMarked: true };
    skinnedMesh.drawSilhouette(camera.viewProjection, { ...style, pass: 'over' });
  }
  if (frame.overlays.includes('onion')) drawOnionSkin(gpuModel, frame, camera);
  if (ghost) drawCompared(ghost, frame, camera);
  overlays?.drawOverlays(scene, frame, gpuModel.pose, modelToStage);
}

function drawFloor(
  scene: OverlayScene,
  frame: Frame,
  { gpuModel: { skinnedMesh }, belt, overlays }: Resources,
): void {
  const { batch, camera, palette } = scene;
  belt.draw(frame, camera);
  if (!camera.isLevel) {
    skinnedMesh.drawSilhouette(mat4.multiply(newMat4(), camera.viewProjection, FLATTEN), {
      color: palette.shadow,
      opacity: palette.shadowOpacity,
      pass: 'decal',
      once: ONCE.shadow,
      isRough: !frame.hasExactShadow,
    });
  }
  batch.begin(camera, camera.isLevel ? 'over' : 'decal');
  if (frame.overlays.includes('footprints')) overlays!.drawFootprints(scene);
  drawContacts(batch, scene.feet, camera, palette);
  batch.end();
}

/** The camera with everything at its far end, so that a ghost shows around the walker and does not blotch it. */
function pushedBack({ viewProjection }: Camera): Mat4 {
  return viewProjection.map((entry, index) => (index % 4 === 2 ? 0.999 * viewProjection[index + 1] : entry));
}

function drawOnionSkin(gpuModel: GpuModel, frame: Frame, camera: Camera): void {
  const { motion, phase } = frame.layers[frame.layers.length - 1];
  const { states } = PALETTES[frame.theme];
  const { sparePose } = gpuModel;
  ONION_OFFSETS.forEach((offset, index) => {
    const ownPhase = fract(phase + offset / motion.measurement.strides);
    gpuModel.skinnedMesh.setPose(sparePose, poseMotion(sparePose, motion, ownPhase, frame.aim));
    gpuModel.skinnedMesh.drawSilhouette(pushedBack(camera), {
      color: states[offset < 0 ? 2 : 0],
      opacity: 0.32 - Math.abs(offset),
      pass: 'decal',
      once: ONCE.firstGhost + index,
    });
  });
}

function drawCompared(ghost: GpuModel, frame: Frame, camera: Camera): void {
  // It may be the walker's own model, whose pose the overlays still need.
  const { sparePose } = ghost;
  ghost.skinnedMesh.setPose(
    sparePose,
    poseMotion(sparePose, comparedMotion(frame)!, frame.ghost!.phase, frame.aim),
  );
  // Strong where it stands clear of the walker, and faint over it, so that the walker keeps its own colours.
  const color = PALETTES[frame.theme].compared;
  ghost.skinnedMesh.drawSilhouette(pushedBack(camera), {
    color,
    opacity: 0.42,
    pass: 'decal',
    once: ONCE.compared,
  });
  // An original lies over nearly all of its mended walker, and would only discolour it.
  if (frame.ghost!.isOriginal) return;
  ghost.skinnedMesh.drawSilhouette(camera.viewProjection, {
    color,
    opacity: 0.14,
    pass: 'over',
    once: ONCE.compared,
  });
}
