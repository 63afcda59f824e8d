import { html } from 'lit';
import { flawed } from './flawed.js';
import { renderWalker } from './walker.js';

export default { title: 'Review', args: { src: 'builtin:strider' } };

const HALF = 'flex: 1 1 280px; height: 400px';

/** The controls set the first. The second keeps its own motion, and follows the phase and the camera. */
export const Sync = {
  args: { src: 'builtin:hound', gait: 'trot', sync: 'pair' },
  render: (args) =>
    html`<div style="display: flex; flex-wrap: wrap; gap: 16px">
      ${renderWalker(args, HALF)} ${renderWalker({ src: 'builtin:hound', gait: 'pace', sync: 'pair' }, HALF)}
    </div>`,
};
export const CompareVersions = { args: { ...flawed('foot-tilt'), compare: 'builtin:strider', view: 'side' } };
export const CompareSettings = { args: { gait: 'walk', compare: 'builtin:strider#gait=run' } };
export const CompareMissing = { args: { compare: 'missing.glb' } };
export const LoopRange = { args: { loopRange: '0.2 0.6', playbackRate: 0.25 } };
export const CallerJoints = { args: { joints: 'torso_yaw:60 cannon_pitch:30' } };
export const FromALink = { args: { src: 'builtin:hound#gait=gallop&view=side&phase=0.4&paused' } };
