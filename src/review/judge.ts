// Judges a model for review, and keeps the bytes that were judged, so that those are the ones shown.
import type { FileReport } from '../analysis/report.js';
import type { FileSource } from '../formats/source.js';
import type { Plan } from '../options/plan.js';
import { checkModel } from '../pipeline/check.js';
import { isBuiltin, openBuiltin, openFile, type Walker } from '../pipeline/open.js';
import { contentIdOf, digestOf, packModel } from '../pipeline/pack.js';
import type { RigFormat } from '../rig/rig.js';
import { FILE_ROLES, type Judgement, type Version } from './listing.js';

export interface JudgedVersion {
  judgement: Judgement;
  /** By the ids in the version. `format` is absent for a file that is no model. */
  files: Map<string, { bytes: Uint8Array; format?: RigFormat; needsPbr?: boolean }>;
}

const WORST_FIRST = ['fail', 'warn', 'unjudged', 'pass'] as const;

/** `sourceOf` is asked for `path`, and for any file that the plan names. */
export async function judgeVersion(
  path: string,
  plan: Plan,
  sourceOf: (reference: string) => FileSource | Promise<FileSource>,
): Promise<JudgedVersion> {
  const files: JudgedVersion['files'] = new Map();
  const ids = new Map<string | undefined, string>();
  const open = async (reference: string): Promise<Walker> => {
    const source = await sourceOf(reference);
    const bytes = await source.readMain();
    try {
      const walker = await openFile({ ...source, readMain: async () => bytes }, reference);
      ids.set(reference, await contentIdOf(walker.original!));
      const { rig, materials } = walker;
      const needsPbr = materials && !materials.arePlain(rig);
      files.set(ids.get(reference)!, { bytes: packModel(walker).bytes, format: rig.format, needsPbr });
      return { ...walker, openOther: (other) => (isBuiltin(other) ? openBuiltin(other) : open(other)) };
    } catch (error) {
      ids.set(reference, await digestOf(bytes));
      // A bare animation file is refused as a model, and then played on one.
      if (reference !== path) files.set(ids.get(reference)!, { bytes });
      throw error;
    }
  };
  const report = await checkModel(path, () => open(path), plan);

  const references = { ...plan.settings, src: path };
  const version: Version = { id: ids.get(path) ?? path, files: {} };
  for (const role of FILE_ROLES) {
    const id = ids.get(references[role]);
    if (id && files.has(id)) version.files[role] = id;
  }
  if (ids.size > 1) version.id = await digestOf(new TextEncoder().encode([...ids.values()].join()));
  return {
    judgement: { status: version.files.src ? worstOf(report) : 'unreadable', report, version },
    files,
  };
}

/** For a model whose judging ended its thread. */
export function failedVersion(path: string, error: NonNullable<FileReport['error']>): JudgedVersion {
  const version = { id: path, files: {} };
  return { judgement: { status: 'unreadable', report: { source: path, error }, version }, files: new Map() };
}

function worstOf({ clips = [] }: FileReport): Judgement['status'] {
  return WORST_FIRST.find((worst) => clips.some(({ verdict }) => verdict === worst)) ?? 'unjudged';
}
