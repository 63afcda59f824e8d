import { EASINGS } from '../../rig/curve.js';
import { checkLimit } from '../limits.js';
import { invalid, quote } from '../problems.js';
import { isRecord } from '../text.js';
import type {
  DocumentAnimation,
  DocumentJoint,
  DocumentKey,
  DocumentPart,
  DocumentTrack,
  RigDocument,
} from './document.js';
import { animationOfJoints, type JointClip } from './old-drives.js';

/** Gives the value found at `place` with its type proven, or throws an error that names the place. */
type Check<Value> = (value: unknown, place: string) => Value;

function expecting<Value>(wanted: string, accepts: (value: unknown) => boolean): Check<Value> {
  return (value, place) => {
    if (accepts(value)) return value as Value;
    throw invalid(`${place} must be ${wanted}, but is ${value === undefined ? 'missing' : quote(value)}`);
  };
}

const text = expecting<string>('a string', (value) => typeof value === 'string');
const flag = expecting<boolean>('true or false', (value) => typeof value === 'boolean');
const number = expecting<number>('a finite number', Number.isFinite);
const period = expecting<number>(
  'a number of 0 or more',
  (value) => Number.isFinite(value) && (value as number) >= 0,
);
const anyList = expecting<unknown[]>('a list', Array.isArray);
const anyRecord = expecting<Record<string, unknown>>('an object', isRecord);

function numbers<Tuple extends number[]>(length: Tuple['length']): Check<Tuple> {
  const sized = expecting(
    `a list of ${length} numbers`,
    (value) => Array.isArray(value) && value.length === length,
  );
  return (value, place) => list(number)(sized(value, place), place) as Tuple;
}

function oneOf<const Word extends string>(words: readonly Word[]): Check<Word> {
  return expecting(`one of ${words.join(', ')}`, (value) => words.includes(value as Word));
}

function optional<Value, Fallback = undefined>(
  check: Check<Value>,
  fallback?: Fallback,
): Check<Value | Fallback> {
  return (value, place) =>
    value === undefined || value === null ? (fallback as Fallback) : check(value, place);
}

function list<Item>(check: Check<Item>): Check<Item[]> {
  return (value, place) => anyList(value, place).map((item, index) => check(item, `${place}[${index}]`));
}

/** Keys that `fields` does not list are dropped. */
function record<Shape>(fields: { [Key in keyof Shape]: Check<Shape[Key]> }): Check<Shape> {
  const checks = Object.entries(fields) as [string, Check<unknown>][];
  return (value, place) => {
    const found = anyRecord(value, place);
    const checked: Record<string, unknown> = {};
    for (const [key, check] of checks) checked[key] = check(found[key], place ? `${place}.${key}` : key);
    return checked as Shape;
  };
}

const point = numbers<[number, number, number]>(3);
const handle = optional(numbers<[number, number]>(2));

const part = record<DocumentPart>({ name: text, parent: optional(text), pivot: optional(point, [0, 0, 0]) });

const joint = record<DocumentJoint>({
  name: text,
  part: text,
  kind: oneOf(['rotation', 'translation']),
  axis: oneOf(['x', 'y', 'z']),
  pivot: point,
  min: number,
  max: number,
  rest: number,
  offset: optional(point),
  orient: optional(point),
  drive: optional(oneOf(['caller', 'auto']), 'auto'),
});

const key = record<DocumentKey>({
  tMs: number,
  value: number,
  interp: optional(oneOf(EASINGS), 'linear'),
  outHandle: handle,
  inHandle: handle,
});

const animation = record<DocumentAnimation>({
  name: text,
  periodMs: period,
  looping: flag,
  autoPlay: optional(flag, false),
  tracks: optional(list(record<DocumentTrack>({ joint: text, keyframes: list(key) }))),
});

const rig = record<RigDocument>({
  parts: list(part),
  joints: list(joint),
  animations: optional(list(animation)),
});

const jointClip = record<JointClip>({
  keyframes: list(key),
  periodMs: period,
  looping: optional(flag, true),
});

/** An early file as today's tools would have written it. Any other comes back as it is. */
export function modernize(json: Record<string, unknown>): Record<string, unknown> {
  const clips: [string, JointClip][] = [];
  const joints = anyList(json.joints, 'joints').map((joint, index) => {
    if (!isRecord(joint) || !(isRecord(joint.drive) || isRecord(joint.auto))) return joint;
    const { auto, ...rest } = joint;
    const drive = isRecord(joint.drive) ? joint.drive.type : joint.drive;
    const [field, given] = isRecord(auto) ? ['auto', auto] : ['drive', joint.drive as typeof joint];
    const clip = drive !== 'caller' && 'keyframes' in given && jointClip(given, `joints[${index}].${field}`);
    if (clip && clip.keyframes.length > 0) clips.push([text(joint.name, `joints[${index}].name`), clip]);
    return { ...rest, drive };
  });
  if (clips.length === 0) return { ...json, joints };
  const animations = [...anyList(json.animations ?? [], 'animations'), animationOfJoints(clips)];
  return { ...json, joints, animations };
}

/** Checks types only. Names that refer to nothing are common in real files, and are left to the caller. */
export function validateDocument(json: Record<string, unknown>): RigDocument {
  checkLimit('parts', anyList(json.parts, 'parts').length);
  checkLimit('joints', anyList(json.joints, 'joints').length);
  const checked = rig(modernize(json), '');
  const tracks = (checked.animations ?? []).flatMap((clip) => clip.tracks ?? []);
  checkLimit(
    'keys',
    tracks.reduce((sum, track) => sum + track.keyframes.length, 0),
  );
  return checked;
}
