import type { ControlLabel } from './ui/control-labels.js';

/** The words on and around the picture. `{name}` is replaced by a value. */
export const PICTURE_LABELS = {
  empty: 'No walker yet',
  emptyHint: 'Set src to the URL of a model, or to builtin:strider.',
  loading: 'Loading',
  picture: 'Walk cycle preview',
  pictureOfClip: 'A rig with {legs} legs plays {clip} on a treadmill',
  pictureOfRun: 'A rig with {legs} legs walks over terrain',
  noGhost: 'There is nothing to compare with: {cause}',
  ghostOf: 'The ghost and the thin lanes are {name}.',

  steerByClick: 'Click to steer',
  steerByKeys: 'WASD moves, pointer or arrows aim',
  steerByTouch: 'Left thumb moves, right thumb aims',
  moving: 'Heading {heading}°, aim {aim}°',
  standing: 'Standing, aim {aim}°',
};

export type PictureLabel = keyof typeof PICTURE_LABELS;
export type Labels = Partial<Record<PictureLabel | ControlLabel, string>>;
export type Say<Label = ControlLabel> = (label: Label, values?: Record<string, string | number>) => string;

/** Looks words up in the page's `labels`, and then in `defaults`. */
export function translator<Label extends keyof Labels>(
  defaults: Record<Label, string>,
  labels: Labels | undefined,
): Say<Label> {
  return (label, values = {}) =>
    (labels?.[label] ?? defaults[label]).replace(/\{(\w+)\}/g, (placeholder, name: string) =>
      String(values[name] ?? placeholder),
    );
}
