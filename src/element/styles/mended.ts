import { css } from 'lit';

/** The mark on a mended picture, whose heading the list of findings shares. */
export const mended = css`
  :is(.codes, .mended) strong {
    display: flex;
    align-items: center;
    gap: 5px;
    color: var(--good);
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
