import { css } from 'lit';

/** The prompt under the picture, the buttons that offer a remedy, and text for screen readers. */
export const prompt = css`
  .prompt-row {
    display: flex;
    align-items: center;
    flex-wrap: wrap;
    gap: 2px 6px;
    margin: 0 1px;
    padding: 3px 5px 3px 7px;
    background: var(--swing);
  }
  .prompt-row p {
    flex: 1 1 120px;
    overflow-wrap: anywhere;
  }
  .offer {
    min-height: 24px;
    padding: 0 8px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--raised);
    color: var(--accent);
    font-weight: 600;
  }
  .offer:hover {
    border-color: currentColor;
  }
  .offer[aria-disabled='true'] {
    border-color: var(--line);
    color: var(--soft);
    font-weight: normal;
    cursor: default;
  }
  .panel > .offer {
    display: block;
    margin: 4px 10px 8px;
  }
  .unseen {
    position: absolute;
    top: 0;
    clip-path: inset(50%);
  }
`;
