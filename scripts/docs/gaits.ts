import { GAITS, SUMMARIES, touchDownsOf, type Gait, type LegPlace } from '../../src/gait/table.js';
import { table } from './table.js';

/** The table of gaits in docs/reference/gaits.md. */
export function gaitTable(): string {
  const head = [
    'Gait',
    'Legs',
    'Footfalls',
    'Touch-downs',
    'Duty',
    'Speed',
    'c',
    'Speed and c of a machine',
    'Clearance',
    'Bob',
    'Pitch',
  ];
  const rows = GAITS.map((gait) => {
    const { name, legs, duty, speed, cadence, machine, clearance, bob, pitch } = gait;
    const count = legs[1] === Infinity ? `${legs[0]}+` : [...new Set(legs)].join('–');
    return [
      `\`${name}\``,
      count,
      SUMMARIES[name],
      touchDowns(gait),
      duty,
      speed,
      cadence,
      `${machine.speed}, ${machine.cadence}`,
      clearance,
      bob,
      `${pitch}°`,
    ];
  });
  return table(head, rows);
}

/** Shown on six legs for a gait that fits several counts. */
function touchDowns(gait: Gait): string {
  if (gait.legs[1] === Infinity) return 'a wave';
  const length = gait.legs[0] === gait.legs[1] ? gait.legs[0] : 6;
  const legs = Array.from({ length }, (_, leg): LegPlace => ({
    side: leg % 2 ? 'right' : 'left',
    pair: leg >> 1,
  }));
  const groups = new Map<number, string[]>();
  touchDownsOf(gait, legs).forEach((exact, leg) => {
    const phase = Number(exact.toFixed(2)) % 1;
    const end = length <= 2 ? '' : length === 4 ? 'FH'[leg >> 1] : (leg >> 1) + 1;
    groups.set(phase, [...(groups.get(phase) ?? []), 'LR'[leg % 2] + end]);
  });
  return [...groups]
    .sort(([a], [b]) => a - b)
    .map(([phase, names]) => `${names.join('+')} ${phase}`)
    .join(', ');
}
