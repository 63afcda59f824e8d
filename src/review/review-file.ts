// Writes and reads the file in which a review is sent.
import { isRecord, parseJson } from '../formats/json.js';
import { decodeText, isHtmlPage } from '../formats/text.js';
import { OPTIONS } from '../options/table.js';
import { DECISIONS, type Content, type Entry } from './entries.js';

const FORMAT = 'walker-preview-review';
const SCHEMA = 1;

type Json = Record<string, unknown>;

export function writeReview(title: string, entries: Entry[]): File {
  const listed = entries
    .toSorted((a, b) => a.path.localeCompare(b.path) || a.at - b.at)
    .map((entry) => ({ ...entry, at: new Date(entry.at).toISOString() }));
  const text = JSON.stringify({ format: FORMAT, schema: SCHEMA, title, entries: listed }, null, 2);
  return new File([`${text.replaceAll('\uFFFD', '\\uFFFD')}\n`], `${title}-review.json`, {
    type: 'application/json',
  });
}

/** Throws the cause if `bytes` are no review. */
export function readReview(bytes: Uint8Array): Entry[] {
  if (isHtmlPage(bytes))
    throw new Error('it is a web page; open it, press "Export review", and import that file');
  // An exported file never holds this character as it is.
  if (decodeText(bytes).includes('\uFFFD'))
    throw new Error('it is not UTF-8 text; import the file as it was exported');
  const json = parseJson(bytes);
  if (!isRecord(json) || json.format !== FORMAT || !Array.isArray(json.entries))
    throw new Error('it is not a file that "Export review" wrote');
  if (json.schema !== SCHEMA) throw new Error('it was written by a newer walker-preview');
  return json.entries.map((raw: Json, index) => {
    const entry = isRecord(raw) && entryOf(raw);
    if (!entry) throw new Error(`its entry ${index + 1} is damaged`);
    return entry;
  });
}

/**
 * Migrates what release 0.1.0 kept in `localStorage`: a decision and notes for each key, which is a sample's id or
 * "name/size/time". The ids do not change from run to run, so a second migration adds nothing.
 */
export function readStoredReviews(json: unknown): Entry[] {
  return Object.entries(isRecord(json) ? json : {}).flatMap(([version, review]) => {
    const { decision, notes } = isRecord(review) ? review : ({} as Json);
    const contents = [
      { kind: 'decision', decision },
      ...(Array.isArray(notes) ? notes : []).map((note: Json) => ({ ...note, kind: 'note' })),
    ];
    const signed = { version, path: version.split('/')[0], by: '', at: new Date(0).toISOString() };
    return contents.flatMap(
      (content, index) => entryOf({ ...content, ...signed, id: `${version}/${index}` }) ?? [],
    );
  });
}

/** Only known fields of the right type are taken, since some become settings of the element. */
function entryOf(raw: Json): Entry | undefined {
  const { id, version, path, by } = raw;
  const at = Date.parse(String(raw.at));
  const content = contentOf(raw);
  if (!isText(id) || !isText(version) || !isText(path) || !isText(by) || !content || isNaN(at)) return;
  return { path, version, ...content, by, at, id };
}

function contentOf(raw: Json): Content | undefined {
  const { kind, text, frame, node } = raw;
  const decision = DECISIONS.find((known) => known === raw.decision);
  if (kind === 'removed') return { kind };
  if (kind === 'decision') return decision && { kind, decision };
  const phase = OPTIONS.phase.kind.parse(raw.phase);
  if (kind !== 'note' || !isText(text) || phase === undefined) return;
  const motion = (['clip', 'clipRange', 'gait', 'fix'] as const).flatMap((name) =>
    raw[name] ? [[name, OPTIONS[name].kind.parse(raw[name])]] : [],
  );
  return {
    kind,
    text,
    ...Object.fromEntries(motion),
    phase,
    ...(Number.isInteger(frame) && { frame }),
    ...(isText(node) && { node }),
  };
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}
