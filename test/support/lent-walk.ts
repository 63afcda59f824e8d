import { bake, check } from '../../src/core-node.js';
import { play, slideOf } from './played-walk.js';

/** Leg lengths above its lowest within which a foot counts as down. */
export const BAND = 0.02;

/** Bakes a model's walk in place, and measures its slide in strides with the independent player. */
export async function bakedSlide(model, settings) {
  const { files, report } = await bake(model, { ...settings, rootMotion: 'in-place', name: 'measured' });
  const [{ bytes }] = files;
  const { rig } = await check(model, { gait: 'walk' });
  return { bytes, report, slide: slideOf(await play(bytes, 'measured'), rig, report.strides, BAND) };
}
