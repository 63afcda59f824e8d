import type { LegHint } from '../anatomy/anatomy.js';
import * as kinds from './kinds.js';

export const VIEWS = ['orbit', 'side', 'front', 'top'] as const;
export const OVERLAYS = ['skeleton', 'paths', 'footprints', 'support', 'onion', 'homes', 'stats'] as const;
// prettier-ignore
export const CONTROLS = [
  'timeline', 'play', 'step', 'clip', 'rate', 'readout', 'view', 'overlays', 'feet', 'tools', 'verdict',
] as const;
export type Control = (typeof CONTROLS)[number];
export type View = (typeof VIEWS)[number];
export type Overlay = (typeof OVERLAYS)[number];

export interface Option<Value = unknown> {
  kind: kinds.Kind<Value>;
  /** `motion` settings reach the solver and are flags of the command line too. */
  group: 'source' | 'motion' | 'display';
  /** One or two sentences of Markdown, for the manual and for `--help`. */
  doc: string;
  /** Absent means automatic. */
  fallback?: Value;
  /** A second attribute name. */
  alias?: string;
  /** What a fragment may set it to, if less: a link must not make the page fetch anything else. */
  inFragment?: false | kinds.Kind<Value>;
}

const builtInTerrain = kinds.oneOf('flat', 'bumps', 'stairs', 'walls');

/** Every setting, by property name. Attributes, fragments, flags and the manual all come from here. */
export const OPTIONS = {
  src: {
    kind: kinds.text,
    group: 'source',
    inFragment: false,
    doc: 'URL of the model, or `builtin:` and one of `strider`, `hound`, `fortress`, `spider`, `centipede`. A fragment sets other attributes.',
  },
  crossorigin: {
    kind: kinds.oneOf('anonymous', 'use-credentials'),
    group: 'source',
    inFragment: false,
    doc: '`use-credentials` sends cookies with requests to other origins.',
  },
  loading: {
    kind: kinds.oneOf('lazy', 'eager'),
    group: 'source',
    fallback: 'lazy',
    doc: '`lazy` fetches nothing until the element nears the viewport.',
  },
  clip: {
    kind: kinds.text,
    group: 'motion',
    doc: 'The clip to play. Automatic: the newest baked clip, else the likeliest walk.',
  },
  clipRange: {
    kind: kinds.tupleOf<[from: number, to: number]>(
      'two rising times in seconds, as "2 3.5"',
      [kinds.nonNegative, kinds.nonNegative],
      ([from, to]) => from < to,
    ),
    group: 'motion',
    doc: 'The part of the clip to treat as the cycle, in seconds: `"2.03 3.03"`. Automatic: the whole clip, or the likeliest walk in one that holds several actions.',
  },
  fix: {
    kind: kinds.listOf(kinds.word),
    group: 'motion',
    doc: '`all`, or finding codes: the clip is shown, judged and baked with those mended.',
  },
  rootMotion: {
    kind: kinds.oneOf('in-place', 'travel'),
    group: 'motion',
    doc: 'Takes the travel out of a clip or gait, or puts it in. Automatic: as it is.',
  },
  clipSrc: {
    kind: kinds.text,
    group: 'motion',
    inFragment: false,
    doc: 'URL of another file, whose clips are retargeted to this rig.',
  },
  clipMap: {
    kind: kinds.text,
    group: 'motion',
    doc: 'Corrects which bone of `clip-src` moves which of this rig, as `source:target` pairs: `"mixamorig:Head:skull, Spine2:chest"`. `:target` leaves a bone unpaired.',
  },
  gait: {
    kind: kinds.word,
    group: 'motion',
    doc: 'A gait to generate, by name, or `walk`, `run`, `auto` (which follows `speed`) or `reactive`. Wins over `clip`. A rig with legs and no clips gets `walk`.',
  },
  speed: {
    kind: kinds.nonNegative,
    group: 'motion',
    doc: 'Units per second. Drives a gait. For a clip it is the speed the game will use: it moves the belt, and slide is judged against it.',
  },
  frequency: { kind: kinds.positive, group: 'motion', doc: 'Strides per second of a gait.' },
  stride: {
    kind: kinds.positive,
    group: 'motion',
    doc: 'The length of a generated stride, in rig units. With `speed` or `frequency` it sets the other; with both it is not used.',
  },
  baseClip: {
    kind: kinds.text,
    group: 'motion',
    doc: "The clip whose carriage a gait keeps above the hips, or `none`. Automatic: the rig's walk or run, else its idle.",
  },
  duty: {
    kind: kinds.between(0.05, 0.95),
    group: 'motion',
    doc: 'The share of a stride that a foot is down.',
  },
  clearance: { kind: kinds.nonNegative, group: 'motion', doc: 'How high a foot lifts, in rig units.' },
  bob: { kind: kinds.nonNegative, group: 'motion', doc: 'How far the body rises and falls, in rig units.' },
  pitch: { kind: kinds.between(0, 45), group: 'motion', doc: 'How far the body rocks, in degrees.' },
  toeRoll: {
    kind: kinds.between(0, 90),
    group: 'motion',
    alias: 'roll',
    doc: 'How far a foot rolls over its toe, in degrees.',
  },
  exaggerate: { kind: kinds.nonNegative, group: 'motion', doc: 'Scales clearance, bob, pitch and toe roll.' },
  legLength: {
    kind: kinds.positive,
    group: 'motion',
    doc: 'The leg length that a gait takes its defaults from. Automatic: hip height.',
  },
  weight: {
    kind: kinds.between(0, 1),
    group: 'motion',
    doc: 'From 0, smooth, to 1, a thump into the plant.',
  },
  knee: {
    kind: kinds.oneOf('forward', 'reverse'),
    group: 'motion',
    doc: 'Which way to bend legs that are straight at rest.',
  },
  heading: {
    kind: kinds.anyNumber,
    group: 'motion',
    doc: 'Direction of travel, in degrees clockwise from forward. With no `clip` or `gait`, the nearest directional clip plays.',
  },
  aim: {
    kind: kinds.anyNumber,
    group: 'motion',
    doc: 'Direction the body looks, in degrees. The legs follow `heading` minus `aim`.',
  },
  turn: {
    kind: kinds.between(-720, 720),
    group: 'motion',
    doc: 'Degrees per second, clockwise, that a gait turns.',
  },
  terrain: {
    kind: kinds.nameOrUrl(builtInTerrain),
    inFragment: builtInTerrain,
    group: 'motion',
    doc: 'What a `reactive` walker walks on: a built-in terrain, or the URL of a glTF file. Automatic: `flat`.',
  },
  stepThreshold: {
    kind: kinds.nonNegative,
    group: 'motion',
    doc: 'How far from its home, in rig units, a `reactive` foot may be left before it steps.',
  },
  joints: {
    kind: kinds.namedNumbers,
    group: 'motion',
    doc: 'Holds joints of a `rig.json` at values, in degrees or rig units: `torso_yaw:30`. A curve in the clip wins.',
  },
  legs: {
    kind: kinds.legs,
    group: 'motion',
    doc: 'Corrects the detected legs: foot node names, separated by spaces or commas, or an array (as text, JSON) of objects.',
  },
  body: {
    kind: kinds.text,
    group: 'motion',
    doc: 'Corrects the detected body node, or picks one of several characters.',
  },
  forward: { kind: kinds.axis, group: 'motion', doc: 'Corrects the direction the rig faces at rest.' },
  profile: {
    kind: kinds.oneOf('machine', 'creature'),
    group: 'motion',
    doc: 'Which rules the checks apply. Automatic: `machine` for `rig.json`, otherwise `creature`.',
  },
  ignore: {
    kind: kinds.listOf(kinds.word),
    group: 'motion',
    doc: 'Finding codes to accept, for a stylised walk.',
  },
  paused: {
    kind: kinds.flag,
    group: 'display',
    doc: 'Holds the pose. Automatic: plays, unless the user prefers reduced motion.',
  },
  phase: {
    kind: kinds.between(0, 1),
    group: 'display',
    doc: 'Setting it seeks, and fires no `step` or `loop`. Reading it is live. It is not reflected.',
  },
  playbackRate: {
    kind: kinds.between(-16, 16),
    group: 'display',
    fallback: 1,
    doc: 'How fast time runs. It changes no measurement.',
  },
  loopRange: {
    kind: kinds.tupleOf<[from: number, to: number]>(
      'two different phases',
      [kinds.between(0, 1), kinds.between(0, 1)],
      ([from, to]) => from !== to,
    ),
    group: 'display',
    doc: 'Plays only this part of the cycle: `0.2 0.6`. It may wrap: `0.9 0.1`.',
  },
  once: {
    kind: kinds.flag,
    group: 'display',
    doc: 'Pauses at the end of the cycle or of `loop-range`, and fires `ended`. Playing then starts it again.',
  },
  fps: {
    kind: kinds.between(1, 1000),
    group: 'display',
    doc: "Frames a second, for stepping and counting. Reading it gives the rate in use. Automatic: that of the clip's keys, or about 30.",
  },
  sync: {
    kind: kinds.text,
    group: 'display',
    inFragment: false,
    doc: 'Elements with one name share phase, camera, view, rate, loop range, `once` and whether they are paused.',
  },
  compare: {
    kind: kinds.text,
    group: 'display',
    inFragment: false,
    doc: 'URL of a second version, drawn as a ghost and lined up by footfall. Its own fragment may set another clip or gait.',
  },
  drive: {
    kind: kinds.flag,
    group: 'display',
    doc: 'While the element has focus, keyboard, pointer, touch and gamepad steer `heading`, `aim` and `speed`.',
  },
  view: {
    kind: kinds.oneOf(...VIEWS),
    group: 'display',
    fallback: 'orbit',
    doc: 'All but `orbit` are orthographic.',
  },
  camera: {
    kind: kinds.tupleOf<[azimuth: number, elevation: number, zoom: number]>(
      'azimuth, elevation (0 to 90) and zoom (0.4 to 8)',
      [kinds.anyNumber, kinds.between(0, 90), kinds.between(0.4, 8)],
    ),
    group: 'display',
    doc: 'Degrees clockwise from forward, degrees above the belt, and zoom. Reading it is live. Automatic: `52 19 1`.',
  },
  overlays: {
    kind: kinds.listOf(kinds.oneOf(...OVERLAYS)),
    group: 'display',
    fallback: [],
    doc: 'What to draw over the walker.',
  },
  finding: {
    kind: kinds.text,
    group: 'display',
    doc: 'A finding to open on, by its code and perhaps its leg: `foot-slide:L`. It pauses at that moment, unless `paused` and `phase` say otherwise.',
  },
  controls: {
    kind: kinds.wordsOf('full', 'compact', 'none', ...CONTROLS),
    group: 'display',
    doc: '`full` or `compact` sets their size, and `none` leaves only the picture. A list, as `"timeline play"`, shows just those. Automatic: all that fit.',
  },
  poster: {
    kind: kinds.text,
    group: 'display',
    inFragment: false,
    doc: 'URL of a picture to show until the first frame.',
  },
  linkBase: {
    kind: kinds.text,
    group: 'display',
    inFragment: false,
    doc: 'URL of the `view.html` that links lead to. Automatic: the one beside the script.',
  },
  alt: { kind: kinds.text, group: 'display', doc: 'Describes the picture to those who cannot see it.' },
} as const satisfies Record<string, Option>;

type Table = typeof OPTIONS;
export type OptionName = keyof Table;
type ValueOf<Name extends OptionName> = Table[Name]['kind'] extends kinds.Kind<infer Value> ? Value : never;
type NamesWhere<Shape> = { [Name in OptionName]: Table[Name] extends Shape ? Name : never }[OptionName];

/** Parsed values. Those with no default are absent when automatic. */
export type Settings = { [Name in OptionName]?: ValueOf<Name> } & {
  [Name in NamesWhere<{ fallback: unknown }>]: ValueOf<Name>;
};
export type MotionSettings = Pick<Settings, NamesWhere<{ group: 'motion' }>>;

/** Settings that can be given in more forms than they are read back in. */
export interface LooseSettings {
  legs?: string | (string | LegHint)[];
  forward?: `${'' | '+' | '-'}${'x' | 'z'}`;
  ignore?: string | string[];
  fix?: string | string[];
  joints?: string | Record<string, number>;
}
export type GivenMotionSettings = Omit<MotionSettings, keyof LooseSettings> & LooseSettings;

export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];
export const MOTION_OPTION_NAMES = OPTION_NAMES.filter((name) => OPTIONS[name].group === 'motion');

export function optionOf(name: OptionName): Option {
  return OPTIONS[name];
}

export function attributeOf(name: OptionName): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** Every attribute name, aliases included, with the setting that it stands for. */
export const OPTION_BY_ATTRIBUTE: ReadonlyMap<string, OptionName> = new Map(
  OPTION_NAMES.flatMap((name) => {
    const { alias } = optionOf(name);
    return [attributeOf(name), ...(alias ? [alias] : [])].map((attribute) => [attribute, name] as const);
  }),
);
