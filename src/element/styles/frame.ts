import { css, unsafeCSS } from 'lit';
import { THEME_COLORS } from '../theme.js';

const { light, dark } = THEME_COLORS;

/** The box, the two themes, and what every part shares. */
export const frame = css`
  :host {
    display: block;
    position: relative;
    contain: content;
    border-radius: 8px;
    break-inside: avoid;
    print-color-adjust: exact;
  }
  /* This alone gives the box a size, so the page never shifts. It asks for 480 px, and takes any less. */
  .spacer {
    display: grid;
    grid-template: 360px / minmax(0, 480px);
  }
  :host([hidden]) {
    display: none;
  }
  * {
    box-sizing: border-box;
  }
  .probe {
    position: absolute;
    transition: color 1ms;
  }
  .frame {
    --paper: var(--walker-background, ${unsafeCSS(light.paper)});
    --raised: #fff;
    --ink: ${unsafeCSS(light.ink)};
    --soft: #586277;
    --line: #d9dde5;
    --swing: #e4e8ee;
    --accent: var(--walker-accent, #2d5fd3);
    --planted: #0b9e84;
    --sliding: #e58a00;
    --sinking: #dc2f45;
    --compared: #7a45e6;
    --good: #06735f;
    --warn: #8f5400;
    --bad: #bd1f34;
    --gutter: 32px;
    --control: 28px;
    color-scheme: light;
    position: absolute;
    inset: 0;
    container-type: inline-size;
    display: grid;
    grid-template:
      'notices notices' auto 'picture panel' minmax(0, 1fr) 'deck deck' auto / minmax(0, 1fr)
      auto;
    background: var(--paper);
    color: var(--ink);
    border-radius: inherit;
    font: 12px/1.35 var(--walker-font, system-ui, sans-serif);
    letter-spacing: normal;
    text-align: left;
    text-transform: none;
    white-space: normal;
    direction: ltr;
    outline: 0;
  }
  /* Under the canvas, since over it this would be one more layer to blend at every frame. */
  .frame::before {
    content: '';
    position: absolute;
    inset: 0;
    border: 1px solid var(--line);
    border-radius: inherit;
    pointer-events: none;
  }
  .frame:has(.panel, .poster)::before {
    z-index: 2;
  }
  .dark {
    --paper: var(--walker-background, ${unsafeCSS(dark.paper)});
    --raised: #1f232c;
    --ink: ${unsafeCSS(dark.ink)};
    --soft: #a3adc0;
    --line: #333a48;
    --swing: #303643;
    --accent: var(--walker-accent, #86abff);
    --planted: #25b89b;
    --sliding: #ffb02e;
    --sinking: #ff5d6e;
    --compared: #b99bff;
    --good: #4fe0c1;
    --warn: #ffc15c;
    --bad: #ff8d99;
    color-scheme: dark;
  }
  .compact {
    --gutter: 26px;
    --control: 24px;
    font-size: 11px;
  }
  .frame :focus-visible,
  .menu:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  button {
    font: inherit;
    color: inherit;
    background: none;
    border: 0;
    padding: 0;
    cursor: pointer;
  }
  p,
  ul,
  figure {
    margin: 0;
    padding: 0;
  }
  small,
  .hint {
    color: var(--soft);
    font-size: 11px;
  }
  summary {
    list-style: none;
    cursor: pointer;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  .icon {
    flex: none;
    width: 14px;
    height: 14px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.6;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .icon.play {
    fill: currentColor;
  }
  .icon.more {
    stroke-width: 2.6;
  }
  .icon.error {
    color: var(--bad);
  }
  .icon.warning {
    color: var(--warn);
  }
`;
