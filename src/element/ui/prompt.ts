/** Says, under the picture, that there is nothing to judge, beside the button that cures it. */
import { html, nothing } from 'lit';
import type { ErrorCode } from '../../rig/errors.js';
import type { ControlLabel } from './control-labels.js';
import type { ControlProps } from './state.js';

const LEG_ERRORS: readonly (ErrorCode | undefined)[] = ['no-legs', 'unknown-node', 'unfit-gait'];

export function renderPrompt({
  solution,
  settings,
  error,
  isOpen,
  panel,
  commands,
  say,
}: ControlProps): unknown {
  if (!isOpen || panel === 'feet') return nothing;
  const row = (fact: ControlLabel | undefined, offer: ControlLabel, accept: () => void): unknown =>
    html`<div class="prompt-row" part="prompt">
      <p role="status">${fact && say(fact)}</p>
      <button class="offer" @click=${accept}>${say(offer)}</button>
    </div>`;
  const openFeet = (): void => commands.togglePanel('feet');

  // The picture holds the error's own message.
  if (!solution)
    return LEG_ERRORS.includes(error?.code) || (error && settings.legs)
      ? row(undefined, 'correctFeet', openFeet)
      : nothing;
  if (solution.report.rig!.legs.length === 0) return row('noLegs', 'pickFeet', openFeet);
  return solution.hasNoWalk && !solution.gait
    ? row('noWalk', 'playWalk', () => commands.choose({ gait: 'walk', clip: null }))
    : nothing;
}
