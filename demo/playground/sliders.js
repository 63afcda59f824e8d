import { make } from '../dom.js';

/**
 * By property name. With `inLegs`, `range` and `typical` are in leg lengths, so that they suit any rig.
 * While a setting is automatic its thumb rests at the value in use, from the clip's report, or else at `typical`,
 * which with `isExact` is that value.
 */
// prettier-ignore
const SLIDERS = {
  speed: { label: 'Speed', unit: ' u/s', range: [0, 8], inLegs: true, typical: 1 },
  heading: { label: 'Heading', unit: '°', range: [-180, 180], typical: 0, isExact: true },
  aim: { label: 'Aim', unit: '°', range: [-180, 180], typical: 0, isExact: true },
  turn: { label: 'Turn', unit: '°/s', range: [-120, 120], typical: 0, isExact: true },
  frequency: { label: 'Frequency', unit: ' Hz', range: [0.1, 4], typical: 1 },
  stride: { label: 'Stride', unit: ' u', range: [0.1, 5], inLegs: true, typical: 1.2 },
  duty: { label: 'Duty', range: [0.05, 0.95], step: 0.01, typical: 0.6 },
  clearance: { label: 'Clearance', unit: ' u', range: [0, 0.6], inLegs: true, typical: 0.15 },
  bob: { label: 'Bob', unit: ' u', range: [0, 0.15], inLegs: true, typical: 0.025 },
  pitch: { label: 'Pitch', unit: '°', range: [0, 20], typical: 1 },
  toeRoll: { label: 'Toe roll', unit: '°', range: [0, 60], step: 1, typical: 10 },
  exaggerate: { label: 'Exaggerate', unit: '×', range: [0, 3], step: 0.05, typical: 1, isExact: true },
  legLength: { label: 'Leg length', unit: ' u', range: [0.3, 2], inLegs: true, typical: 1 },
  stepThreshold: { label: 'Threshold', unit: ' u', range: [0.05, 1], inLegs: true, typical: 0.3 },
  weight: { label: 'Weight', range: [0, 1], typical: 0, isExact: true },
};

/** A range has at least this many steps, each a power of ten so that the tag gets round numbers. */
const FEWEST_STEPS = 100;

/** By property name, the values in use: a generated motion says them, and a clip's are measured. */
export function valuesInUse({ used, beltSpeed, turn, strides, duration, stride, legs }) {
  if (used) return used;
  const duty = legs.reduce((sum, leg) => sum + leg.duty, 0) / legs.length;
  const cycle = stride ? { frequency: strides / duration, stride, duty } : {};
  return { speed: beltSpeed, turn, ...cycle };
}

/** One row: a label, a range, its value, and a button that makes it automatic again. */
export class Slider {
  /** `set` is called with a number, or with undefined for automatic. */
  constructor(name, set) {
    this.name = name;
    this.spec = SLIDERS[name];
    this.row = make('div', { className: 'slider' });
    this.row.innerHTML = `
      <label for="${name}">${this.spec.label}</label>
      <input id="${name}" type="range" />
      <output for="${name}" aria-live="off"></output>
      <button aria-label="Auto ${this.spec.label.toLowerCase()}">Auto</button>`;
    [, this.input, this.output, this.button] = this.row.children;
    this.input.addEventListener('input', () => set(this.input.valueAsNumber));
    this.button.addEventListener('click', () => set(undefined));
  }

  /** `idleReason` disables it. Its button stays, to clear a value that was set before. */
  show(value, inUse, legLength, idleReason) {
    const { range, inLegs, typical, isExact, unit = '' } = this.spec;
    const scale = inLegs ? legLength : 1;
    const [low, high] = range.map((end) => end * scale);
    const step = this.spec.step ?? 10 ** Math.floor(Math.log10((high - low) / FEWEST_STEPS));
    const decimals = Math.max(0, -Math.floor(Math.log10(step)));
    const rounded = (number) => Number((Math.round(number / step) * step).toFixed(decimals));

    const known = idleReason ? inUse : (value ?? inUse ?? (isExact ? typical : undefined));
    const isKnown = Number.isFinite(known);
    const position = rounded(isKnown ? known : typical * scale);
    const [min, max] = [rounded(low), rounded(high)];
    Object.assign(this.input, { min, max, step, value: position, disabled: !!idleReason });
    this.input.style.setProperty('--share', `${(100 * (position - min)) / (max - min)}%`);

    const isAutomatic = value === undefined;
    // A value in use lies between the steps, and keeps two figures however small it is.
    const digits = Math.max(
      decimals,
      Math.abs(known) > step / 10 && known !== position ? 1 - Math.floor(Math.log10(Math.abs(known))) : 0,
    );
    const text = isKnown ? known.toFixed(digits).replace('-', '−') + unit : '';
    this.output.textContent = text;
    this.input.setAttribute('aria-valuetext', isAutomatic ? `automatic ${text}` : text);
    this.button.setAttribute('aria-pressed', isAutomatic);
    this.row.title = idleReason ?? '';
    this.row.classList.toggle('automatic', isAutomatic);
  }
}
