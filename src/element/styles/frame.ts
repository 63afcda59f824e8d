import { css } from 'lit';

/** The box, the two themes, and what every part shares. */
export const frame = css`
  :host {
    display: block;
    position: relative;
    /* The box never depends on what has loaded, so the page never shifts. */
    contain: strict;
    contain-intrinsic-size: 480px 360px;
    border-radius: 8px;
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
    --paper: var(--walker-background, #f7f8fa);
    --raised: #fff;
    --ink: #1b2130;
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
    --paper: var(--walker-background, #171a21);
    --raised: #1f232c;
    --ink: #eef1f6;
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
  :focus-visible,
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
