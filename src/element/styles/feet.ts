import { css } from 'lit';

/** The panel of feet and facing. */
export const feet = css`
  /* What it changes must stay in view, so it never covers the picture. */
  .frame .feet {
    grid-area: panel;
    position: relative;
    width: min(58cqw, 260px);
    border-left: 1px solid var(--line);
    scroll-padding-top: var(--control);
  }
  .narrow .feet {
    width: 76cqw;
  }
  .frame .feet:focus-visible {
    outline: 0;
  }
  .feet header,
  .facing,
  .taken li,
  .nodes button {
    display: flex;
    align-items: center;
    width: 100%;
    min-height: 24px;
    padding: 0 2px 0 10px;
    text-align: left;
  }
  .feet header {
    position: sticky;
    top: 0;
    z-index: 1;
    border-bottom: 1px solid var(--line);
    background: var(--raised);
  }
  .feet :is(header strong, li span) {
    flex: 1;
  }
  .feet > strong {
    display: block;
    padding: 4px 10px 2px;
  }
  .feet > p {
    padding: 0 10px;
    border: 0;
  }
  .feet b {
    flex: none;
    min-width: 22px;
    padding-right: 4px;
    color: var(--soft);
  }
  .feet li:is(:hover, :focus-within) {
    background: var(--swing);
  }
  .feet li .square {
    height: 24px;
  }
  .feet [type='search'] {
    width: calc(100% - 20px);
    height: 24px;
    margin: 0 10px 4px;
    padding: 0 6px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--paper);
    color: inherit;
    font: inherit;
  }
  .facing {
    flex-wrap: wrap;
    gap: 2px;
    padding: 6px 10px 2px;
  }
  .compact #facing {
    display: none;
  }
  .facing strong {
    margin-right: 4px;
  }
  .facing label {
    position: relative;
    flex: 1 0 24px;
    border-radius: 6px;
    background: var(--swing);
    line-height: 24px;
    text-align: center;
  }
  .facing input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
    cursor: pointer;
  }
  .facing label:has(:checked) {
    background: var(--ink);
    color: var(--raised);
    font-weight: 700;
  }
  .frame .facing :focus-visible {
    outline-offset: 1px;
  }
`;
