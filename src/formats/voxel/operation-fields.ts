import type { Vec3 } from '../../math/core.js';
import { isRecord } from '../json.js';
import { invalid } from '../problems.js';
import { perAxis, type Box } from '../../math/cell-box.js';
import { cellOf, type Cell } from './volume.js';

const AXES = 'xyz';
/** The format's integers have 32 bits. Within that, the sums and differences taken here are exact. */
const LARGEST = 2 ** 32;

/** Reads the fields of one logged operation. A bad one is refused by its place and name. */
export class OperationFields {
  private readonly values: Record<string, unknown>;

  constructor(
    operation: unknown,
    private readonly index: number,
  ) {
    if (!isRecord(operation)) throw invalid(`Operation [${index}] must be an object.`);
    this.values = operation;
  }

  integer(key: string): number {
    const value = this.values[key];
    const isValid = typeof value === 'number' && Number.isInteger(value) && Math.abs(value) < LARGEST;
    return isValid ? value : this.refuse(key, 'a 32-bit integer');
  }

  size(key: string): number {
    const value = this.integer(key);
    return value >= 0 ? value : this.refuse(key, '0 or more');
  }

  /** The fields that `pattern` names, with x, y and z in turn for its `?`. */
  point(pattern: string): Vec3 {
    return perAxis((axis) => this.integer(pattern.replace('?', AXES[axis])));
  }

  box(): Box {
    const min = this.point('?');
    return { min, max: perAxis((axis) => min[axis] + this.size(['width', 'height', 'depth'][axis])) };
  }

  color(key = 'color'): Cell {
    const value = this.values[key];
    const isValid = typeof value === 'string' && /^#[\da-f]{6}$/i.test(value);
    return isValid ? cellOf(parseInt(value.slice(1), 16)) : this.refuse(key, 'a colour such as "#ff8800"');
  }

  axis(key: string): number {
    return AXES.indexOf(this.choice(key, [...AXES]));
  }

  choice(key: string, choices: readonly string[]): string {
    const value = this.values[key];
    return choices.find((choice) => choice === value) ?? this.refuse(key, `one of ${choices.join(', ')}`);
  }

  private refuse(key: string, wanted: string): never {
    const value = this.values[key];
    const found =
      value && typeof value === 'object'
        ? 'a list or object'
        : (JSON.stringify(value) ?? 'missing').slice(0, 40);
    throw invalid(`Operation [${this.index}].${key} must be ${wanted}, but is ${found}.`);
  }
}
