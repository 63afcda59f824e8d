// GeckoLib's easings, which its Blockbench plugin also saves in projects.

/** How far a value has come, at a fraction of the time between two keys. */
export type Ease = (t: number) => number;

/** Pulls back by a tenth of the way. */
const OVERSHOOT = 1.70158;
/** Each rebound's middle and half its width, in elevenths of the time. The first fall takes four. */
const REBOUNDS = [
  [6, 2],
  [9, 1],
  [10.5, 0.5],
];

/** The `easeIn` forms, as GeckoLib has them: its elastic and bounce ring at the end. */
const EASE_IN = new Map<string, (t: number, argument?: number) => number>([
  ['sine', (t) => 1 - Math.cos((t * Math.PI) / 2)],
  ['quad', (t) => t ** 2],
  ['cubic', (t) => t ** 3],
  ['quart', (t) => t ** 4],
  ['quint', (t) => t ** 5],
  ['expo', (t) => 1024 ** (t - 1)],
  ['circ', (t) => 1 - Math.sqrt(1 - t ** 2)],
  ['back', (t, pull = 1) => t ** 3 - pull * OVERSHOOT * t ** 2 * (1 - t)],
  ['elastic', (t, swings = 1) => 1 - Math.cos((t * Math.PI) / 2) ** 3 * Math.cos(swings * t * Math.PI)],
  [
    'bounce',
    (t, kept = 0.5) =>
      Math.min(
        ((11 * t) / 4) ** 2,
        ...REBOUNDS.map(
          ([middle, half], index) => 1 - kept ** (index + 1) * (1 - ((11 * t - middle) / half) ** 2),
        ),
      ),
  ],
]);

/** `name` is in lower case, and `given` is the first of `easingArgs` or NaN. Undefined for any other curve. */
export function easingOf(name: string, given: number): Ease | undefined {
  const argument = Number.isNaN(given) ? undefined : given;
  if (name === 'step') {
    const steps = Math.max(2, Math.floor(argument ?? 2));
    return (t) => Math.floor(t * steps) / steps;
  }
  const [, ends, family] = /^ease(inout|in|out)(\w+)$/.exec(name) ?? [];
  const curve = EASE_IN.get(family);
  if (!curve) return undefined;
  const easeIn: Ease = (t) => curve(t, argument);
  const easeOut: Ease = (t) => 1 - easeIn(1 - t);
  if (ends !== 'inout') return ends === 'in' ? easeIn : easeOut;
  return (t) => (t < 0.5 ? easeIn(2 * t) : 1 + easeOut(2 * t - 1)) / 2;
}
