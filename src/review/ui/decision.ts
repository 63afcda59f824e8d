import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { DECISIONS, decisionsAmong } from '../entries.js';
import { decisionOn, numberOf } from '../rows.js';
import type { Props } from './props.js';
import { DECIDED, joined, signatureOf } from './words.js';

const LABELS = { open: 'Open', approved: 'Approve', changes: 'Request changes' } as const;

export function renderDecision({ review, selection: { row, version, shown, playing } }: Props): unknown {
  if (!version || !shown) return nothing;
  const standing = decisionOn(version);
  const decisions = decisionsAmong(version.entries).filter(({ decision, by }) => by || decision !== 'open');
  const before = row!.earlier
    .slice(row!.earlier.indexOf(version) + 1)
    .find((each) => decisionOn(each) !== 'open');
  const [earlier] = decisions.length === 0 && before ? decisionsAmong(before.entries) : [];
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
    ${earlier && html`<small>On ${numberOf(row!, before!)}: ${joined(DECIDED[earlier.decision], signatureOf(earlier))}</small>`}
    ${playing?.clip?.fix?.mended.length ? html`<small class="changes">This decides on the file, not on the mended copy.</small>` : nothing}
  </section>`;
}
