import { significant, type ClipReport, type UsedReport } from '../../analysis/report.js';
import { AXIS_VECTORS } from '../../anatomy/anatomy.js';
import type { Character } from '../../character/character.js';
import { writeGlb } from '../../formats/write/choose-writer.js';
import type { Rig } from '../../rig/rig.js';
import { inFileAxes } from './file-axes.js';
import type { WriteJob, Written } from './job.js';

const USED_LENGTHS = ['speed', 'stride', 'clearance', 'bob', 'legLength', 'stepThreshold'];

export async function write({ file, character, plans, options, notes }: WriteJob): Promise<Written> {
  const { scale, onProgress } = options;
  const look = { forward: character.forward, standIn: () => withStandIn(file.rig, character) };
  const { rig, takes } = inFileAxes(
    file,
    file.rig,
    plans.map(({ take }) => take),
  );
  const bytes = await writeGlb({ ...file, rig }, look, takes, { notes, scale, onProgress });
  return {
    files: [{ path: 'model.glb', bytes }],
    reports: plans.map(({ review }) => scaledReport(review.report, scale)),
  };
}

function scaledReport(report: ClipReport, scale: number): ClipReport {
  if (scale === 1) return report;
  const { speed, beltSpeed, speedRange, stride, ground, used } = report;
  const scaled = (length: number): number => significant(length * scale);
  const scaledUsed = (values: UsedReport): UsedReport =>
    Object.fromEntries(
      Object.entries(values).map(([name, value]) => [
        name,
        USED_LENGTHS.includes(name) ? scaled(value) : value,
      ]),
    );
  return {
    ...report,
    speed: speed && scaled(speed),
    beltSpeed: scaled(beltSpeed),
    speedRange: speedRange && [scaled(speedRange[0]), scaled(speedRange[1])],
    stride: stride && scaled(stride),
    ground: scaled(ground),
    ...(used && { used: scaledUsed(used) }),
  };
}

/** Bare nodes would show nothing in any viewer, and would not say where a leg's last part meets the ground. */
async function withStandIn(rig: Rig, character: Character): Promise<Rig> {
  const { buildStandIn } = await import('../../autorig/stand-in/stand-in.js');
  return {
    ...rig,
    ...buildStandIn(character.rest.skeleton, { ...character, forward: AXIS_VECTORS[character.forward] }),
  };
}
