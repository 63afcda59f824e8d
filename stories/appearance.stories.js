import { html } from 'lit';
import { renderWalker } from './walker.js';

export default { title: 'Appearance', args: { src: 'builtin:fortress' } };

const sized = (width, height) => (args) => renderWalker(args, `width: ${width}px; height: ${height}px`);

export const Thumbnail = { args: { controls: 'none' }, render: sized(160, 120) };
export const Small = { render: sized(320, 240) };
export const SmallWithFortyLegs = { args: { src: 'builtin:centipede' }, render: sized(320, 240) };
export const Tall = { args: { src: 'builtin:strider' }, render: sized(300, 520) };
export const Large = { render: sized(960, 640) };
export const CompactControls = { args: { controls: 'compact' } };
export const NoControls = { args: { controls: 'none' } };

export const Themed = {
  render: (args) =>
    renderWalker(
      args,
      'width: min(100%, 720px); height: 440px; --walker-background: #f7f0e3; --walker-accent: #a3401c; --walker-font: Georgia, serif',
    ),
};

/** Any label that is left out stays in English. */
export const Translated = {
  args: {
    labels: {
      play: 'Lire',
      pause: 'Pause',
      orbit: 'orbite',
      side: 'côté',
      front: 'face',
      top: 'dessus',
      left: 'G',
      right: 'D',
      findings: 'Constats',
      pass: 'Conforme',
      allPassed: 'Tous les contrôles sont réussis.',
    },
  },
};

/** The element takes its theme from the colour of the text around it. */
export const Dark = {
  parameters: { layout: 'fullscreen' },
  render: (args) =>
    html`<div
      style="box-sizing: border-box; min-height: 100vh; padding: 1rem; background: #101218; color: #eef1f6"
    >
      ${renderWalker(args)}
    </div>`,
};
