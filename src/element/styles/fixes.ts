import { css } from 'lit';

/** The Fix buttons, and what a fix changed. */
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
  /* The buttons must not change width while they wait. */
  .fixes .offer,
  .finding + .offer[part] {
    font-weight: 600;
  }
  .finding + .offer {
    margin: -2px 0 8px 30px;
  }
`;
