// Writes a model of rigid parts as a `rig.json` with its meshes.
import { measureClip } from '../../analysis/measure.js';
import { withHinges } from '../../formats/write/rig-json/hinges.js';
import { writeRigJson } from '../../formats/write/rig-json/write.js';
import type { Take } from '../../formats/write/take.js';
import type { AsBaked } from '../as-baked.js';
import type { WriteJob, Written } from './job.js';
import { judgeWritten, reopen } from './read-back.js';
import { toleranceFor } from './tolerance.js';

export async function writeHinged({ file, character, plans, notes }: WriteJob): Promise<Written> {
  const free = plans.map(({ take }) => take.clip);
  const { rig, more } = withHinges(file.rig, free, notes);
  const originals = new Map(
    [...rig.clips, ...more].map((clip, index) => [clip, [...file.rig.clips, ...free][index]]),
  );
  const nameOf = (node: number): string => rig.nodes[node].name;
  // Legs are looked for in another way among hinges, so the file says which they are.
  const legs = character.legs.map(({ foot, chain }) => ({ foot: nameOf(foot), hip: nameOf(chain[0]) }));
  const takes = plans.map(({ take }, index): Take => ({
    ...take,
    clip: more[index],
    // The file's keys are not those of a rig.json, so none can be copied.
    source: undefined,
    isCopy: false,
    judged: { ...(take.judged as AsBaked), legs, body: undefined },
  }));
  const write = (written: Take[]): Written['files'] =>
    writeRigJson(undefined, rig, written, (clip) =>
      toleranceFor(character, measureClip(character, originals.get(clip)!)),
    ).files;
  notes.push(...(file.omissions ?? []));
  if (character.forward !== '+z')
    notes.push(`The model faces ${character.forward}, and a game will expect a rig.json to face +z.`);

  // It is one cycle that is judged.
  const [main, ...beside] = write(takes.map((take) => ({ ...take, cycles: 1, start: 0 })));
  const written = await reopen(file, main.bytes, new Map(beside.map(({ path, bytes }) => [path, bytes])));
  const unnamed = plans.map((plan) => ({
    ...plan,
    settings: { ...plan.settings, legs: undefined, body: undefined },
  }));
  return { files: write(takes), reports: unnamed.map((plan) => judgeWritten(written, plan)) };
}
