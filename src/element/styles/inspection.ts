import { css } from 'lit';

/** Any panel, the list of findings and the graph of a leg. */
export const inspection = css`
  .panel {
    grid-area: picture;
    z-index: 1;
    overflow: auto;
    background: var(--raised);
    overflow-wrap: anywhere;
    scrollbar-width: thin;
  }
  .wide .panel {
    grid-area: panel;
    width: clamp(240px, 36cqw, 300px);
    border-left: 1px solid var(--line);
  }
  .panel ul {
    list-style: none;
  }
  .panel > p,
  .finding {
    padding: 8px 10px;
  }
  .panel > p,
  li:has(.finding) {
    border-bottom: 1px solid var(--line);
  }
  .finding {
    display: grid;
    grid-template-columns: auto 1fr auto;
    align-items: center;
    gap: 2px 6px;
    width: 100%;
    text-align: left;
  }
  li:has(.finding:hover),
  li:has(.finding[aria-pressed='true']) {
    background: var(--paper);
  }
  li:has(.finding[aria-pressed='true']) {
    box-shadow: inset 3px 0 var(--accent);
  }
  .finding span {
    grid-column: 2 / 4;
  }
  table {
    margin: 6px 4px 0;
    border-spacing: 6px 2px;
    overflow-wrap: normal;
    font: inherit;
    font-size: 11px;
    color: inherit;
    font-variant-numeric: tabular-nums;
  }
  th,
  .picker {
    color: var(--soft);
    font-weight: normal;
    text-align: left;
  }
  .picker {
    display: block;
    padding: 2px 10px 8px;
  }
  .picker select {
    margin-left: 8px;
    border: 1px solid var(--line);
    border-radius: 4px;
    font: inherit;
  }
  .panel .graph {
    --gutter: 10px;
    padding-bottom: 8px;
  }
  .graph header {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 0 4px 0 var(--gutter);
    white-space: nowrap;
  }
  .graph .square {
    height: 24px;
  }
  .legend {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 0 10px;
    min-width: 0;
    padding: 4px 0;
    overflow: hidden;
    font-size: 11px;
  }
  .legend span::before {
    content: '';
    display: inline-block;
    width: 10px;
    margin: 0 4px 3px 0;
    border-top: 2px solid var(--series);
  }
  figcaption {
    display: flex;
    justify-content: space-between;
    padding: 0 5px;
    color: var(--soft);
    font-size: 10px;
  }
  figure svg {
    height: 26px;
    margin-bottom: 2px;
    background: var(--paper);
  }
  .tall svg {
    height: 40px;
  }
  figure path {
    fill: none;
    stroke: var(--series, var(--ink));
    stroke-width: 1.5;
    vector-effect: non-scaling-stroke;
  }
  figure .zero {
    stroke: var(--line);
    stroke-width: 1;
  }
  .shade.planted {
    fill: color-mix(in srgb, var(--planted) 16%, var(--paper));
  }
  .shade.sliding {
    fill: color-mix(in srgb, var(--sliding) 24%, var(--paper));
  }
  .shade.sinking {
    fill: color-mix(in srgb, var(--sinking) 20%, var(--paper));
  }
  .series-0 {
    --series: #3d7be8;
  }
  .series-1 {
    --series: #d9730d;
  }
  .series-2 {
    --series: #c445c0;
  }
  .series-3 {
    --series: #1a9c5b;
  }
  .series-4 {
    --series: var(--soft);
  }
`;
