import { css } from 'lit';

/** The Fix buttons, what a fix changed, and the mark on a mended picture. */
export const fixes = css`
  .fixes {
    padding: 8px 10px;
    border-bottom: 1px solid var(--line);
  }
  .fixes > :is(p, dl) {
    margin: 0 0 6px;
  }
  .fixes .hint {
    margin-top: 6px;
  }
  .fixes dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 2px 8px;
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    overflow-wrap: normal;
  }
  .fixes dt {
    color: var(--soft);
  }
  .fixes dd {
    margin: 0;
  }
  .codes,
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 6px;
  }
  .codes span {
    padding: 0 5px;
    border-radius: 4px;
    background: var(--swing);
  }
  :is(.codes, .mended) strong {
    display: flex;
    align-items: center;
    gap: 5px;
    color: var(--good);
  }
  /* The buttons must not change width while they wait. */
  .fixes .offer,
  .finding + .offer[part] {
    font-weight: 600;
  }
  .finding + .offer {
    margin: -2px 0 8px 30px;
  }
  /* Far from the feet, and narrow, since a walker stands in the middle. */
  .mended {
    grid-area: picture;
    place-self: start;
    z-index: 1;
    display: grid;
    place-content: center start;
    justify-items: start;
    column-gap: 6px;
    min-height: 24px;
    margin: 6px;
    padding: 3px 7px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--raised);
    color: var(--soft);
    font-size: 11px;
    white-space: nowrap;
  }
  .frame:has(.driving) .mended {
    margin-top: 26px;
  }
  .mended:hover {
    border-color: currentColor;
  }
  .figure {
    grid-column: span 2;
  }
  .key::before {
    content: '';
    display: inline-block;
    width: 8px;
    height: 8px;
    margin: 0 5px 0 3px;
    border-radius: 2px;
    background: var(--compared);
    opacity: 0.6;
  }
  .narrow .key {
    display: none;
  }
  @container (width < 380px) {
    .figure {
      display: none;
    }
  }
`;
