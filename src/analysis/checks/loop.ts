import { significant } from '../report.js';
import { degrees, type Check, type Fault } from './check.js';
import { findJolt } from './jolt.js';
import { findPadding } from './padding.js';
import { findPoseGap } from './pose-gap.js';
import { driftOf } from './probes.js';

export const checkDrift: Check = (context) => {
  const { measurement, character, limits } = context;
  const { start, end, yaw } = driftOf(context);
  const distance = Math.hypot(end[0] - start[0], end[2] - start[2]);
  const value = distance / (measurement.stride || character.legLength);
  const faults: Fault[] = [];
  if (value > limits.travel) {
    const message = `The body travels ${significant(distance, 3)} units over the loop, so a game must not move it as well.`;
    faults.push({ phase: 1, value, limit: limits.travel, message, kind: 'travel' });
  }
  if (Math.abs(yaw) > limits.yaw) {
    const message = `The body turns ${degrees(Math.abs(yaw))} over the loop.`;
    faults.push({ phase: 1, value: Math.abs(yaw), limit: limits.yaw, message, kind: 'yaw' });
  }
  // A loop that stops a frame short leaves the body a frame of sway from its start.
  const isSway = faults.length > 0 && !measurement.rootMotion && findPoseGap(context)?.kind === 'closing';
  return isSway ? [] : faults;
};

export const checkSeam: Check = (context) => {
  const pose = context.isExcerpt ? undefined : findPoseGap(context);
  const padding = findPadding(context, !!pose);
  // Any other fault of the seam breaks the velocity too, and held poses have none.
  const mayJolt = !context.isExcerpt && !context.isStopMotion && padding.length === 0;
  const jump = pose ?? (mayJolt ? findJolt(context) : undefined);
  return jump ? [jump, ...padding] : padding;
};
