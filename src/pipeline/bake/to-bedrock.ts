import { fieldsOf } from '../../formats/bedrock/entity.js';
import { parseJson } from '../../formats/json.js';
import { openGameModel } from '../../formats/write/bedrock/model.js';
import { writeBedrock } from '../../formats/write/bedrock/write.js';
import type { Take } from '../../formats/write/take.js';
import type { Walker } from '../open.js';
import type { WriteJob, Written } from './job.js';
import { writeKeyframes } from './keyframes.js';

export function write(job: WriteJob): Promise<Written> {
  const { file } = job;
  const model = openGameModel(file);
  const open = async (bytes: Uint8Array, takes: Take[]): Promise<Walker> => {
    // One that the reader could not read would be refused now.
    const known = [...file.rig.clips, ...takes.map(({ clip }) => clip)].map(({ name }) => name);
    const listed = Object.entries(fieldsOf(fieldsOf(parseJson(bytes, true)).animations));
    const animations = Object.fromEntries(listed.filter(([name]) => known.includes(name)));
    const played = (await model.play({ animations })).clips.map((clip) => ({ ...clip, isBorrowed: false }));
    const others = file.rig.clips.filter(({ name }) => !Object.hasOwn(animations, name));
    return { ...file, rig: { ...file.rig, clips: [...others, ...played] } };
  };
  return writeKeyframes(job, 'model.animation.json', (takes, fits, notes) => {
    const bytes = writeBedrock(model, takes, fits, notes);
    return { bytes, open: () => open(bytes, takes) };
  });
}
