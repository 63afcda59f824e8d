import type { TemplateResult } from 'lit';
import type { RawSettings, Resolved } from '../../options/settings.js';
import type { Settings } from '../../options/table.js';
import type { WalkerPreview } from '../element.js';
import type { Orbit } from '../input/orbit.js';
import type { Scrub } from '../input/scrub.js';
import type { Inspection } from '../inspection.js';
import type { Say } from '../labels.js';
import type { Player } from '../player.js';

/** How much an element has room for. A wide one has its panel beside the picture. */
export interface Room {
  controls: NonNullable<Settings['controls']>;
  isWide: boolean;
}

/** What the templates show, and the changes that they can ask for. */
export interface Screen extends Resolved {
  element: WalkerPreview;
  player: Player;
  orbit: Orbit;
  say: Say;
  inspection: Inspection;
  scrub: Scrub;
  /** The compass and sticks, while `drive` is on. */
  steering: TemplateResult | undefined;
  change(changes: RawSettings): void;
  choose(choices: RawSettings): void;
}
