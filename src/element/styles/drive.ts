import { css } from 'lit';

/** The compass, the thumb sticks and the hint on how to steer. */
export const drive = css`
  .compass,
  .thumbs,
  .prompt {
    position: absolute;
    pointer-events: none;
  }
  .compass {
    top: 8px;
    right: 8px;
    width: 48px;
    fill: var(--raised);
    stroke: var(--line);
  }
  .compass .aim {
    fill: var(--accent);
    stroke: none;
    opacity: 0.55;
  }
  .compass .heading {
    fill: none;
    stroke: var(--ink);
    stroke-width: 2.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .thumbs {
    inset: 0;
    width: 100%;
    height: 100%;
    fill: var(--soft);
    opacity: 0.5;
    fill-opacity: 0.5;
  }
  .prompt {
    top: 6px;
    left: 8px;
  }
`;
