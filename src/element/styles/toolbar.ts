import { css } from 'lit';

/** The buttons, the menus and the verdict badge. */
export const toolbar = css`
  .toolbar {
    position: relative;
    display: flex;
    align-items: center;
    gap: 1px;
    padding: 2px 6px 4px 2px;
    white-space: nowrap;
  }
  .compact .toolbar {
    padding: 0 4px 3px 1px;
  }
  .inline {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
  }
  .inline > * {
    grid-column: 2;
  }
  .deck.inline .toolbar {
    grid-area: 1 / 1;
    padding: 0 0 0 4px;
    border-top: 1px solid var(--line);
  }
  .inline .readout {
    display: none;
  }
  .square,
  .menu,
  .badge {
    display: flex;
    flex: none;
    align-items: center;
    height: var(--control);
    border-radius: 6px;
  }
  .square {
    justify-content: center;
    width: var(--control);
  }
  :is(.square, .menu):hover,
  [open] > .square,
  .square[aria-expanded='true'] {
    background: var(--swing);
  }
  .menu {
    position: relative;
    gap: 5px;
    padding: 0 6px;
  }
  .motion {
    flex: 0 1 auto;
    min-width: 36px;
    font-weight: 600;
  }
  /* The name gives way first. */
  .motion span {
    flex-shrink: 100;
  }
  .motion small {
    font-weight: normal;
  }
  .menu :is(span, small) {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .menu::after {
    content: '';
    flex: none;
    border: 3px solid transparent;
    border-top: 4px solid var(--soft);
    border-bottom: 0;
  }
  .menu select {
    position: absolute;
    inset: 0;
    width: 100%;
    opacity: 0;
    cursor: pointer;
    font: inherit;
  }
  select {
    background: var(--raised);
    color: var(--ink);
  }
  .readout {
    display: flex;
    flex: 1 1 0;
    /* A figure that does not fit wraps out of sight, instead of being cut. */
    flex-wrap: wrap;
    gap: 0 12px;
    height: 20px;
    line-height: 20px;
    padding-left: 8px;
    overflow: hidden;
    color: var(--soft);
  }
  .readout::before {
    content: '';
    height: 20px;
    margin-right: -12px;
  }
  .compact .readout {
    padding: 0;
  }
  /* What the page has listed stays. */
  .compact .deck:not(.listed) .readout *,
  .frame:not(.wide) .deck:not(.listed) .step,
  .narrow .deck:not(.listed) :is(.rate, .view, .toolbar details) {
    display: none;
  }
  .popover {
    position: absolute;
    z-index: 2;
    right: 64px;
    bottom: 100%;
    padding: 4px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--raised);
    box-shadow: 0 4px 16px #0003;
    outline: 0;
  }
  .popover label {
    display: flex;
    align-items: center;
    gap: 6px;
    height: 24px;
    padding: 0 10px 0 2px;
    accent-color: var(--accent);
    cursor: pointer;
  }
  .badge {
    gap: 4px;
    height: calc(var(--control) - 4px);
    margin-left: 3px;
    padding: 0 8px 0 6px;
    color: var(--soft);
    background: color-mix(in srgb, currentColor 11%, transparent);
    font-weight: 600;
  }
  .badge:is(:hover, [aria-expanded='true']) {
    box-shadow: inset 0 0 0 1px currentColor;
  }
  /* In a small box the clip's name needs the room, and the icon says what is counted. */
  .badge b {
    display: none;
  }
  @container (width < 380px) {
    .badge:not(.pass) span {
      display: none;
    }
    .badge b:not(:empty) {
      display: inline;
    }
  }
  .badge.pass {
    color: var(--good);
  }
  .badge.warn {
    color: var(--warn);
  }
  .badge.fail {
    color: var(--bad);
  }
`;
