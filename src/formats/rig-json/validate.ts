import { EASINGS } from '../../rig/curve.js';
import { isRecord } from '../json.js';
import { anyList, expecting, flag, list, number, numbers, oneOf, optional, record, text } from '../expect.js';
import { checkLimit } from '../limits.js';
import type {
  DocumentAnimation,
  DocumentJoint,
  DocumentKey,
  DocumentPart,
  DocumentTrack,
  RigDocument,
} from './document.js';
import { animationOfJoints, type JointClip } from './old-drives.js';

const period = expecting<number>(
  'a number of 0 or more',
  (value) => Number.isFinite(value) && (value as number) >= 0,
);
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
  extras: (value) => value,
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
