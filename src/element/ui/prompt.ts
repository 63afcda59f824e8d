/** Says, under the picture, why a file has nothing to judge or what was guessed, beside the button that cures it. */
import { html, nothing } from 'lit';
import type { ControlLabel } from './control-labels.js';
import { reasonOf } from './badge.js';
import type { FixProps } from './fixer.js';
import { chooseMotion } from './motions.js';

export function renderPrompt(props: FixProps): unknown {
  const { solution, settings, error, isOpen, labels, fixer, commands, say } = props;
  const row = (fact: ControlLabel, offer: ControlLabel, accept: () => void): unknown => {
    const reason = solution && fact !== 'guessedRig' ? reasonOf(solution.report) : undefined;
    // A reason is more exact than a label, but only in English. Its first sentence says why, and the button what to do.
    const text = labels?.[fact] ?? reason?.split(/(?<=\.) /)[0] ?? say(fact);
    return html`<div class="prompt-row" part="prompt">
      <p role="status" title=${reason ?? nothing}>${text}</p>
      <button class="offer" @click=${accept}>${say(offer)}</button>
    </div>`;
  };
  const openFeet = (): void => commands.togglePanel('feet');

  if (!isOpen) return nothing;
  if (error && fixer.lastAct === 'fix') return row('fixFailed', 'undo', () => fixer.undo());
  const report = solution?.report;
  if (!error && report?.rig?.guessed) {
    const [sign, axis] = settings.forward ?? report.rig.forward;
    const turnRound = (): void => commands.choose({ forward: `${sign === '+' ? '-' : '+'}${axis}` });
    // With no legs it has no joints either, so there are no feet to pick.
    return report.rig.legs.length > 0 ? row('guessedRig', 'turnRound', turnRound) : nothing;
  }
  if (error?.code === 'no-legs' || report?.rig!.legs.length === 0) return row('noLegs', 'pickFeet', openFeet);
  if (error && !solution && (settings.legs || error.code === 'unknown-node'))
    return row('wrongFeet', 'correctFeet', openFeet);
  return report?.rig && report.reason && !solution?.gait && !report.clips[0].locomotion
    ? row('noWalk', 'playWalk', () => chooseMotion(props, { gait: 'walk' }))
    : nothing;
}
