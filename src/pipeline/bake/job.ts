import type { ClipReport } from '../../analysis/report.js';
import type { Character } from '../../character/character.js';
import type { BakedFile } from '../../formats/write/take.js';
import type { Walker } from '../open.js';
import type { CheckedBakeOptions } from './options.js';
import type { BakePlan } from './plan.js';

/** What the writer of a format is given. */
export interface WriteJob {
  /** It has only its own clips, and no borrowed or combined ones. */
  file: Walker;
  character: Character;
  plans: BakePlan[];
  options: CheckedBakeOptions;
  /** The writer adds to them. */
  notes: string[];
}

export interface Written {
  files: BakedFile[];
  /** The verdict on each take as it was written. */
  reports: ClipReport[];
}
