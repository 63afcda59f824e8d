import { flawed } from './flawed.js';

export default { title: 'Findings' };

export const Pass = { args: { src: 'builtin:strider' } };
/** The belt runs faster than the clip was made for. */
export const FootSlide = {
  args: { src: 'builtin:strider', clip: 'walk', speed: 70, overlays: ['footprints'] },
};
/** The same walk, mended, over a ghost of what it was. */
export const Mended = { args: { ...FootSlide.args, fix: ['all'] } };
export const NoStance = { args: { ...flawed('no-stance'), view: 'side', overlays: ['paths'] } };
export const GroundPenetration = { args: { ...flawed('ground-penetration'), view: 'side' } };
export const FootTilt = { args: { ...flawed('foot-tilt'), view: 'side' } };
export const KneeFlip = { args: { ...flawed('knee-flip'), view: 'side' } };
export const Unsupported = { args: flawed('unsupported') };
export const SharedPivot = { args: flawed('shared-pivot', 'fortress') };
export const LoopSeam = { args: flawed('loop-seam') };
export const RootDrift = { args: flawed('root-drift') };
export const OnlyWarnings = { args: { ...flawed('linear-keys'), view: 'side', overlays: ['paths'] } };
/** What fails a machine only warns a creature. */
export const CreatureProfile = { args: { ...flawed('ground-penetration'), profile: 'creature' } };
export const Ignored = { args: { ...flawed('linear-keys'), ignore: ['linear-keys'] } };
/** The legs cannot reach this far at this frequency. */
export const TooFast = { args: { src: 'builtin:hound', gait: 'walk', speed: 200, frequency: 0.8 } };
