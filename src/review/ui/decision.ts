import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { DECISIONS, decisionsAmong } from '../entries.js';
import { decisionOn } from '../rows.js';
import type { Props } from './props.js';
import { DECIDED, joined, signatureOf } from './words.js';

const LABELS = { open: 'Open', approved: 'Approve', changes: 'Request changes' } as const;

export function renderDecision({ review, selection: { version, shown } }: Props): unknown {
  if (!version || !shown) return nothing;
  const standing = decisionOn(version);
  const decisions = decisionsAmong(version.entries).filter(({ decision, by }) => by || decision !== 'open');
  return html`<section class="decision">
    <fieldset>
      <legend>Decision</legend>
      ${DECISIONS.map(
        (decision) =>
          html`<label class=${decision}>
            <input
              type="radio"
              name="decision"
              value=${decision}
              .checked=${live(decision === standing)}
              @click=${() => review.write(shown, { kind: 'decision', decision })}
            />${LABELS[decision]}
          </label>`,
      )}
    </fieldset>
    ${decisions.map((entry) => {
      const warning = review.store.entries.unsaved.has(entry.id) && 'not saved';
      return html`<p class="soft">${joined(DECIDED[entry.decision], signatureOf(entry), warning)}</p>`;
    })}
  </section>`;
}
