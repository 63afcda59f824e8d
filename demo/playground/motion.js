// Which settings belong to which kind of motion. A motion is named as in the menu: `clip:Run`, `gait:trot`, or ''.
import { automatic } from './settings.js';

/** A clip has no use for these, and neither has a reactive walker. */
const CYCLE_SHAPE = [
  'frequency',
  'stride',
  'duty',
  'bob',
  'pitch',
  'toeRoll',
  'legLength',
  'weight',
  'baseClip',
];
const SHAPE = [...CYCLE_SHAPE, 'clearance', 'exaggerate', 'knee'];
/** A gait plays in place of a clip while one of these is set, and choosing a clip clears them. */
const STARTS_GAIT = ['turn', ...SHAPE];
/** Likewise, setting one of these starts the reactive gait, and any other motion clears them. */
const STARTS_REACTIVE = ['terrain', 'stepThreshold'];

/** What Reset clears. */
export const TUNING = [
  'speed',
  'heading',
  'aim',
  'joints',
  'fix',
  'rootMotion',
  ...STARTS_GAIT,
  ...STARTS_REACTIVE,
];

/** The settings that have no effect on each kind of motion. */
export const UNUSED = {
  clip: [...SHAPE, ...STARTS_REACTIVE],
  gait: ['clip', 'clipRange', 'fix', ...STARTS_REACTIVE],
  reactive: ['clip', 'clipRange', 'fix', 'rootMotion', 'joints', 'loopRange', ...CYCLE_SHAPE],
};

const EXAGGERATED = ['clearance', 'bob', 'pitch', 'toeRoll'];

/** Why setting `name` would do nothing to the motion that `preview` plays; undefined if it would. */
export function whyIdle(name, preview) {
  const kind = kindOf(preview);
  const used = preview.report?.clips?.[0].used;
  if (UNUSED[kind].includes(name)) {
    if (STARTS_REACTIVE.includes(name)) return 'Only a reactive walker has this.';
    return kind === 'clip'
      ? 'A clip has its own. Choose a generated gait.'
      : 'A reactive walker has no cycle.';
  }
  if (SHAPE.includes(name) && preview.report?.rig?.legs.length === 0) return 'No legs were found.';
  if (name === 'heading' && kind === 'clip' && preview.clip) return 'A chosen clip goes its own way.';
  if (name === 'baseClip' && preview.clips.length === 0) return 'The rig has no clips.';
  if (name === 'stride' && preview.speed !== undefined && preview.frequency !== undefined)
    return 'Speed and frequency fix the stride.';
  if (!EXAGGERATED.includes(name)) return undefined;
  if (preview.exaggerate === 0) return 'Exaggerate is 0.';
  return used && !(name in used) ? 'The rig has no joint for this.' : undefined;
}

export function kindOf({ gait, clip, clips, report }) {
  if (gait === 'reactive') return 'reactive';
  return !gait && (clip || clips.includes(report?.clips?.[0].name)) ? 'clip' : 'gait';
}

export const motionOf = ({ gait, clip }) => (gait ? `gait:${gait}` : clip ? `clip:${clip}` : '');

export function settingsFor(motion) {
  const [, kind, name] = /^(clip|gait):(.*)$/s.exec(motion) ?? [];
  return { clip: undefined, gait: undefined, ...(kind && { [kind]: name }) };
}

/** The settings that play `motion`, with those of other motions cleared. */
export function settingsToChoose(motion) {
  const settings = settingsFor(motion);
  return {
    ...automatic(settings.gait ? [] : STARTS_GAIT),
    ...automatic(settings.gait === 'reactive' ? [] : STARTS_REACTIVE),
    ...settings,
  };
}

/** The motion that plays in place of `motion` so that `settings` have an effect, or else `motion` itself. */
export function motionNeeded(motion, settings) {
  const isSet = (name) => settings[name] !== undefined;
  if (STARTS_REACTIVE.some(isSet)) return 'gait:reactive';
  return STARTS_GAIT.some(isSet) && !motion.startsWith('gait:') ? 'gait:walk' : motion;
}
