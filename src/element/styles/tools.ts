import { css } from 'lit';

/** The panel of tools. It loads with the panel. */
export const tools = css`
  /* The tools act on the picture, so their panel never covers it. */
  .frame .tools {
    grid-area: panel;
    width: min(55cqw, 220px);
    padding: 4px 0;
    border-left: 1px solid var(--line);
  }
  .tools > :is(button, strong, label),
  .recording button {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    width: 100%;
    min-height: 24px;
    padding: 0 10px;
    text-align: left;
  }
  .tools button:hover {
    background: var(--swing);
  }
  .tools > p,
  .outcome p {
    padding: 4px 10px;
    border: 0;
  }
  /* In a small box its normal position is scrolled out of view. */
  .outcome {
    position: sticky;
    bottom: -4px;
    background: var(--swing);
  }
  .outcome p {
    color: var(--ink);
    user-select: all;
  }
  .tools input {
    width: 100%;
    margin: 0 0 4px;
    accent-color: var(--accent);
  }
  .recording {
    display: flex;
    align-items: center;
    gap: 4px;
    padding-right: 10px;
  }
  .recording select {
    flex: none;
    border: 1px solid var(--line);
    border-radius: 4px;
    font: inherit;
  }
  kbd {
    min-width: 18px;
    padding: 0 4px;
    border: 1px solid var(--line);
    border-radius: 4px;
    color: var(--soft);
    font: inherit;
    text-align: center;
  }
`;
