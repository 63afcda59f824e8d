import { css } from 'lit';

/** The lanes and the playhead. */
export const timeline = css`
  .deck {
    --clock: calc(max(5, 2 * var(--digits) + 0.5) * 1ch + 14px);
    grid-area: deck;
    min-width: 0;
    background: var(--raised);
    font-variant-numeric: tabular-nums;
    user-select: none;
    -webkit-user-select: none;
  }
  .row {
    display: grid;
    grid-template-columns: var(--gutter) minmax(0, 1fr);
    padding-right: 10px;
  }
  .deck .row {
    grid-template-columns: var(--gutter) minmax(0, 1fr) var(--clock);
    padding-right: 0;
  }
  @container (width < 200px) {
    .deck .row {
      --clock: 10px;
    }
    .row .clock {
      display: none;
    }
  }
  .timeline:last-child,
  .inline .timeline {
    padding-bottom: 4px;
  }
  .timeline {
    border-top: 1px solid var(--line);
  }
  .timeline > .gutter {
    grid-column: 1;
  }
  .clock {
    display: grid;
    align-content: center;
    justify-content: end;
    padding: 4px 8px 0 0;
    color: var(--soft);
    font-size: 0.9em;
    line-height: 1.15;
    text-align: right;
    white-space: nowrap;
  }
  .clock b {
    color: var(--ink);
    font-weight: 600;
  }
  .markers {
    position: relative;
    grid-column: 2;
    height: 16px;
    /* It stands on the timeline's edge and takes no room, so that a first marker does not move the picture. */
    margin-top: -16px;
    pointer-events: none;
  }
  .markers button {
    position: absolute;
    z-index: 1;
    width: 20px;
    height: 16px;
    border-radius: 6px;
    translate: -50%;
    pointer-events: auto;
  }
  .markers button::before {
    content: '';
    position: absolute;
    inset: 3px 5.5px 4px;
    border-radius: 50% 50% 0;
    background: var(--soft);
    box-shadow: 0 0 0 1px var(--raised);
    rotate: 45deg;
  }
  /* It slides along with its marker, and so never leaves the track. */
  .markers p {
    position: absolute;
    z-index: 3;
    bottom: 100%;
    left: var(--at);
    display: none;
    width: max-content;
    max-width: min(100%, 280px);
    max-height: 7.5em;
    padding: 3px 7px;
    overflow: hidden;
    overflow-wrap: anywhere;
    white-space: pre-line;
    border-radius: 5px;
    background: var(--ink);
    color: var(--raised);
    translate: calc(-1 * var(--at));
  }
  .markers button:hover + p,
  .markers:not(:has(button:hover)) button:focus + p {
    display: block;
  }
  .timeline .track {
    padding: 9px 0 3px;
  }
  .timeline .gutter {
    margin-top: 9px;
  }
  .compact .timeline .track {
    padding: 6px 0 2px;
  }
  .compact .timeline .gutter {
    margin-top: 6px;
  }
  .gutter {
    position: relative;
  }
  .gutter > * {
    position: absolute;
    width: 100%;
    transform: translateY(-50%);
    color: var(--soft);
    font-size: 10px;
    font-weight: 600;
    line-height: 1;
    text-align: center;
  }
  .compact .gutter > * {
    font-size: 9px;
  }
  .gutter button:is(:hover, [aria-pressed='true']) {
    color: var(--accent);
    text-decoration: underline;
  }
  .track {
    position: relative;
    cursor: ew-resize;
    touch-action: pan-y;
  }
  .track:focus-visible {
    outline-offset: 0;
  }
  .track :is(svg, canvas) {
    display: block;
    width: 100%;
  }
  .lane {
    shape-rendering: crispEdges;
  }
  .dimmed {
    opacity: 0.4;
  }
  .swing {
    fill: var(--swing);
  }
  .planted {
    fill: var(--planted);
  }
  /* With no room for a gap, neighbours differ in shade. */
  .dense .lane:nth-of-type(even) .planted {
    fill: color-mix(in srgb, var(--planted) 62%, var(--ink));
  }
  .lane .sliding {
    fill: url(#hatch);
  }
  .sliding,
  .hatch-ground {
    fill: var(--sliding);
  }
  .hatch-line {
    fill: #0006;
  }
  .sinking {
    fill: var(--sinking);
  }
  .compared {
    fill: var(--compared);
    stroke: var(--raised);
    stroke-width: 1;
    paint-order: stroke;
  }
  .outside {
    fill: var(--raised);
    opacity: 0.72;
  }
  .touch-down {
    fill: var(--ink);
  }
  .playhead {
    position: absolute;
    inset: 0;
    pointer-events: none;
    will-change: transform;
  }
  .playhead::before {
    content: '';
    position: absolute;
    inset: 2px auto 0 -1px;
    width: 2px;
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--raised);
  }
  .timeline .playhead::after {
    content: '';
    position: absolute;
    top: 0;
    left: -5px;
    border: 5px solid transparent;
    border-top: 6px solid var(--accent);
  }
`;
