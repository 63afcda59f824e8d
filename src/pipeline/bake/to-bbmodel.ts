import { writeBbmodel } from '../../formats/write/bbmodel/write.js';
import { writeKeyframes } from './keyframes.js';
import { reopen } from './read-back.js';
import type { WriteJob, Written } from './job.js';

export function write(job: WriteJob): Promise<Written> {
  return writeKeyframes(job, 'model.bbmodel', (takes, fits, notes) => {
    const bytes = writeBbmodel(job.file, takes, fits, notes);
    return { bytes, open: () => reopen(job.file, bytes) };
  });
}
