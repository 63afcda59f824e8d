import type { GLTF } from '@gltf-transform/core';
import { bakeRecordOf, type BakeRecord } from '../../formats/bake-record.js';
import { crc32 } from '../../formats/crc32.js';
import { isGlb, splitGlb } from '../../formats/glb/container.js';
import { jsonFormatOf } from '../../formats/identify.js';
import { isRecord, parseJson } from '../../formats/json.js';
import { readRig } from '../../formats/read.js';
import type { FileSource } from '../../formats/source.js';

/** An exporter carries `extras` over from a bake that it opened, but writes an accessor's fields its own way. */
const OWN_KEY_TIMES = /^(name,)?bufferView,byteOffset,componentType,count,type,min,max/;

/** The record of the newest bake, when `bytes` are a model that a bake or a fix wrote. Blockbench drops it as it saves. */
export function earlierBake(bytes: Uint8Array): BakeRecord | undefined {
  try {
    const json = (isGlb(bytes) ? splitGlb(bytes).json : parseJson(bytes)) as GLTF.IGLTF;
    const { animations = [], accessors = [] } = json;
    const records = animations.map(({ extras }) => bakeRecordOf(extras));
    const order = records.reduce((most, record) => Math.max(most, record?.order ?? 0), 0);
    const fixed = records.findLastIndex((record) => record && record.order === undefined);
    // The first release wrote no order, and put its clip last.
    const unordered = fixed >= 0 ? fixed : records.length - 1;
    const newest = order > 0 ? records.findLastIndex((record) => record?.order === order) : unordered;
    const isOurs = isGlb(bytes)
      ? OWN_KEY_TIMES.test(Object.keys(accessors[animations[newest].samplers[0].input]).join())
      : ['rig-json', 'bbmodel'].includes(jsonFormatOf(json as unknown as Record<string, unknown>)!);
    return isOurs ? records[newest] : undefined;
  } catch {
    return undefined;
  }
}

/** Tells whether a file beside an earlier bake is one that the bake wrote, and still as it wrote it. */
export async function companionsOf(
  source: FileSource,
): Promise<(path: string, bytes: Uint8Array) => boolean> {
  const record = await source.readMain().then(earlierBake, () => undefined);
  if (record?.order !== 0) return (path, bytes) => record?.files?.[path] === crc32(bytes);
  // Without a list of its files, those that the rig is drawn from will have to do.
  const read = await readRig(source).catch(() => undefined);
  return (path) => !!read?.original?.sidecars.has(path) && !read.unreadable?.includes(path);
}

export function isRigJson(bytes: Uint8Array): boolean {
  try {
    const json = parseJson(bytes);
    return isRecord(json) && jsonFormatOf(json) === 'rig-json';
  } catch {
    return false;
  }
}
