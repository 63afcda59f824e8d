import { html } from 'lit';
import { renderWalker } from './walker.js';

export default { title: 'Appearance', args: { src: 'builtin:fortress' } };

const sized = (width, height) => (args) => renderWalker(args, `width: ${width}px; height: ${height}px`);

export const Thumbnail = { args: { controls: 'none' }, render: sized(160, 120) };
export const Small = { render: sized(320, 240) };
export const SmallWithFortyLegs = { args: { src: 'builtin:centipede' }, render: sized(320, 240) };
export const Tall = { args: { src: 'builtin:strider' }, render: sized(300, 520) };
export const Large = { render: sized(960, 640) };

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
